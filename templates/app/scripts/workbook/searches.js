// The searches: for what came before, for an orphan, and for a new figure.

import { byId, randomSeed } from "../shared/dom.js";
import { language, say, sentence } from "../shared/words.js";
import { game } from "./game.js";
import { BoardJob, dialogForm } from "./tools.js";

const TONES = { found: "good", impossible: "note", undecided: "unsure" };

const job = new BoardJob(byId("search-status"), ({ outcome, reason, name, code }, { task, asked }) => {
  const why = reason && sentence(reason[language]);
  const figure = [name?.[language], code].filter(Boolean).join(", ");
  return { tone: TONES[outcome], text: say(`search.${task}_${outcome}`, { ...asked, why, figure }) };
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

dialogForm(
  "finding",
  ({ period, way, distance, seconds }) => {
    search("figure", {
      period: period.valueAsNumber,
      way: way.value,
      distance: distance.disabled ? 1 : distance.valueAsNumber,
      seconds: seconds.valueAsNumber,
    });
  },
  ({ way, distance }) => (distance.disabled = way.value === "still"),
);
