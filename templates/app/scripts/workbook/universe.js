// The board's size, cells, edges and rule.

import { byId, fill, make } from "../shared/dom.js";
import { facts } from "../shared/server.js";
import { Status } from "../shared/status.js";
import { language, say, withLanguage } from "../shared/words.js";
import { game } from "./game.js";

/** By grid, the usual one first. Their names are under [rules] in the wording. */
const RULES = {
  square: {
    life: "B3/S23",
    highlife: "B36/S23",
    day_and_night: "B3678/S34678",
    seeds: "B2/S",
    maze: "B3/S12345",
  },
  hexagonal: { hexagonal: "B2/S2H", hexagonal_lively: "B2/S34H" },
};

const form = byId("universe");
const fields = form.elements;
const status = new Status(byId("universe-status"));
/** A field with typing that is not yet entered. An answer that comes meanwhile leaves it alone. */
let typingIn = null;

function draw() {
  const { grid, rule, birth, survival } = game.start;
  const presets = Object.entries(RULES[grid]);
  const options = presets.map(([name, value]) => make("option", { value }, say(`rules.${name}`)));
  fill(fields.preset, options, make("option", { value: "" }, say("rules.own")));
  fields.preset.value = presets.some(([, value]) => value === rule) ? rule : "";
  const either = new Intl.ListFormat(language, { type: "disjunction" });
  const words = (key, counts) =>
    say(`universe.${counts.length ? key : `no_${key}`}`, {
      counts: either.format(counts.map(String)),
      most: counts.at(-1),
    });
  byId("rule-words").textContent = `${words("birth", birth)} ${words("survival", survival)}`;
}

function showBoard() {
  for (const name of ["rows", "cols", "grid", "edges", "rule"]) {
    if (fields[name] !== typingIn) fields[name].value = game.start[name];
    fields[name].ariaInvalid = null;
  }
  status.clear();
  draw();
}

function change({ target }) {
  typingIn = null;
  if (target.name === "preset" && !target.value) return fields.rule.select();
  if (target.name === "preset") fields.rule.value = target.value;
  if (target.name === "grid") fields.rule.value = Object.values(RULES[target.value])[0];
  // Among hexagons, a rule that is typed without its H is still meant for them.
  if (fields.grid.value === "hexagonal")
    fields.rule.value = fields.rule.value.trim().replace(/^[BS\d/ ]+$/i, "$&H");
  if (!status.accepts(form)) return;
  const [rule, edges] = [fields.rule.value, fields.edges.value];
  let [rows, cols] = [fields.rows.valueAsNumber, fields.cols.valueAsNumber];
  // Offset rows meet round a torus only if their number is even.
  if (fields.grid.value === "hexagonal" && edges === "torus" && rows % 2) {
    rows += rows < game.start.rows && rows > 1 ? -1 : 1;
    fields.rows.value = rows;
  }
  game.request("reshape", { universe: { rows, cols, rule, edges } }).then(showBoard, (error) => {
    target.ariaInvalid = "true";
    status.fail(error);
  });
}

fields.rows.max = facts.limits.rows;
fields.cols.max = facts.limits.cols;
form.addEventListener("input", ({ target }) => (typingIn = target));
form.addEventListener("change", change);
form.addEventListener("submit", (event) => event.preventDefault());
game.addEventListener("edit", showBoard);
withLanguage(draw);
showBoard();
