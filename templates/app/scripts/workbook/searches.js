// The searches: for what came before, and for an orphan.

import { byId, randomSeed } from "../shared/dom.js";
import { language, say, sentence } from "../shared/words.js";
import { game } from "./game.js";
import { BoardJob, dialogForm } from "./tools.js";

const TONES = { found: "good", impossible: "note", undecided: "unsure" };

const job = new BoardJob(byId("search-status"), ({ outcome, reason }, { task, asked }) => {
  const why = reason && sentence(reason[language]);
  return { tone: TONES[outcome], text: say(`search.${task}_${outcome}`, { ...asked, why }) };
});

function search(task, asked) {
  const form = { ...asked, board: game.shown, seed: randomSeed() };
  job.start(task, form, `search.${task}_busy`, { task, asked });
}

dialogForm(
  "backwards",
  ({ task, steps, seconds }) => {
    search(task.value, { steps: steps.valueAsNumber, seconds: seconds.valueAsNumber });
  },
  ({ task, steps }) => (steps.disabled = task.value === "orphan"),
);
