// Files from the user: dropped or chosen, one by one or as folders, and sent to the server.

import { byId, callout, make } from "./dom.js";
import { Refusal, discard, facts, request } from "./server.js";
import { Status, refusal } from "./status.js";
import { say } from "./words.js";

const MAX_FILES = 1000;

/** What takes the files of each area. */
const takers = new Map();
const stray = new Status(byId("stray-drop"));

const shownAreas = () => [...takers.keys()].filter((area) => area.checkVisibility());

/** The area under a drag. Where only one is shown, the whole window counts as that one. */
function areaOf({ target }) {
  const areas = shownAreas();
  return areas.length === 1 ? areas[0] : areas.find((area) => area.contains(target));
}

function glow(lit) {
  for (const area of takers.keys()) area.classList.toggle("dropping", area === lit);
}

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  glow(areaOf(event));
});
addEventListener("dragleave", () => glow(null));
addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault(); // or the file would take the place of the page
  glow(null);
  stray.clear();
  document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
  const take = takers.get(areaOf(event));
  if (take) return take(await dropped(event.dataTransfer));
  const advice = shownAreas().length ? "files.choose_area" : "files.choose_screen";
  stray.show(() => callout("note", say(advice)));
});
addEventListener("click", () => stray.clear());

/**
 * Calls `take` with a list of `{name, file}` when some are dropped on `area`, or chosen with one
 * of its buttons. A button's `data-choose` is "" for one file, "many" or "folder".
 */
export function acceptFiles(area, take) {
  takers.set(area, take);
  for (const opener of area.querySelectorAll("[data-choose]")) {
    const picker = make("input", { type: "file" });
    picker.multiple = opener.dataset.choose === "many";
    picker.webkitdirectory = opener.dataset.choose === "folder";
    picker.addEventListener("change", () => {
      const files = [...picker.files];
      picker.value = ""; // so that the same file can be chosen again, once it is mended
      take(files.map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    });
    opener.addEventListener("click", () => picker.click());
  }
}

/** Sends files, and gives `{name, key, identity}` for each. It is all of them or none. */
export async function upload(files, { progress = () => {}, signal } = {}) {
  if (!files.length) throw refusal("files.none");
  if (files.length > MAX_FILES) throw refusal("files.too_many", { limit: MAX_FILES });
  const large = files.find(({ file }) => file?.size > facts.limits.upload);
  if (large) throw refusal("files.too_large", { ...large, limit: facts.limits.upload / 1e6 });
  const sent = [];
  try {
    for (const { name, file } of files) {
      if (!(await isReadable(file))) throw refusal("files.unreadable", { name });
      const path = `uploads?${new URLSearchParams({ name })}`;
      const { key } = await request("POST", path, file, signal);
      sent.push({ name, key, identity: [name, file.size, file.lastModified].join() });
      progress(sent.length, files.length);
    }
  } catch (error) {
    forget(sent);
    if (error instanceof Refusal || !signal?.aborted) throw error;
    return [];
  }
  return sent;
}

export const forget = (uploads) => uploads.forEach(({ key }) => discard(`uploads/${key}`));

/** Starts a job on one file, which is deleted from the server as soon as the job has ended. */
export async function startOnFile(job, task, use, files, what, more = {}) {
  let sent = [];
  const form = async () => {
    if (files.length > 1) throw refusal("files.only_one");
    sent = await upload(files);
    return { ...more, files: { [use]: [sent[0].key] } };
  };
  await job.start(task, form, what, { task, file: files[0]?.name });
  forget(sent);
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

/** Otherwise the failed request would be taken for the server's silence. */
async function isReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
    return true;
  } catch {
    return false;
  }
}

async function dropped(transfer) {
  // The items can be read only until the first `await`.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const roots = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of roots) {
    if (entry?.isDirectory) await gather(entry, files);
    else files.push({ name: file.name, file });
  }
  return files;
}

async function gather(entry, files) {
  if (entry.isFile) {
    const file = await new Promise((resolve) => entry.file(resolve, () => resolve(null)));
    files.push({ name: entry.fullPath.slice(1), file });
    return;
  }
  const reader = entry.createReader();
  while (files.length <= MAX_FILES) {
    // A folder's entries come a hundred at a time.
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    for (const child of batch) await gather(child, files);
  }
}
