// Marking a class: the lesson and the work go in, and the gradebook comes out.

import { byId, fill } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { refusal } from "../shared/status.js";
import { withLanguage } from "../shared/words.js";
import { gradebook } from "./gradebook.js";
import { Tray } from "./tray.js";

const job = new Job(byId("mark-status"), {
  onChange: draw,
  onDone: () => requestAnimationFrame(() => byId("gradebook-title")?.focus()),
});
const onChange = () => job.clear();
const trays = {
  lesson: new Tray(byId("lesson-tray"), { onChange }),
  work: new Tray(byId("work-tray"), { onChange, adds: true }),
  gradebook: new Tray(byId("gradebook-tray"), { onChange, isSingle: true }),
};

function draw() {
  byId("class").classList.toggle("marked", Boolean(job.result));
  fill(byId("gradebook"), job.result && gradebook(job));
}

async function mark() {
  job.status.busy("mark.busy");
  await Promise.all(Object.values(trays).map((tray) => tray.arrival));
  // A gradebook needs no new work, and then no lesson either.
  const needed = trays.gradebook.keys.length && !trays.work.keys.length ? [] : ["lesson", "work"];
  const missing = needed.filter((name) => !trays[name].keys.length);
  for (const name of missing) trays[name].status.fail(refusal(`mark.no_${name}`));
  if (missing.length) return job.clear();
  const files = Object.fromEntries(Object.entries(trays).map(([use, tray]) => [use, tray.keys]));
  job.start("mark", { files }, "mark.busy");
}

byId("mark").addEventListener("click", mark);
withLanguage(draw);
