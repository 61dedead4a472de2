// Downloads the board as a workbook or a GIF.

import { byId, callout } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { rememberForm } from "../shared/memory.js";
import { language, say, withLanguage } from "../shared/words.js";
import { game } from "./game.js";
import { requireSettings } from "./universe.js";

const form = byId("saving");
const fields = form.elements;
rememberForm(form);

const job = new Job(byId("saving-status"), {
  onDone: ({ file }) => job.download(file, job.details.name),
  tell: () => callout("good", say("saving.done", job.details)),
});

const kind = () => (fields.format.value === "gif" ? "gif" : fields.kind.value);

function draw() {
  const { goal } = game.state;
  const stopsShort = kind() !== "endless" && fields.generations.valueAsNumber < goal;
  byId("saving-kind").hidden = kind() === "gif";
  byId("saving-generations").hidden = fields.generations.disabled = kind() === "endless";
  byId("saving-hint").textContent = say(`saving.${stopsShort ? "short" : kind()}_hint`, { goal });
  byId("saving-label").textContent = say("saving.download", { suffix: fields.format.value });
}

function startAfresh() {
  draw();
  if (!job.isRunning) job.clear();
}

async function download() {
  await requireSettings();
  if (!job.status.accepts(form)) return;
  const [format, generations] = [fields.format.value, fields.generations.valueAsNumber];
  const endless = kind() === "endless";
  const asked = { board: game.start, format, endless, generations, lang: language };
  job.start("save", asked, "saving.busy", { name: `${say("saving.name")}.${format}` });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  download().catch((error) => job.fail(error));
});
form.addEventListener("input", startAfresh);
game.addEventListener("edit", startAfresh);
withLanguage(draw);
