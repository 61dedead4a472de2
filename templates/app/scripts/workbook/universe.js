// The board's size, cells, edges and rule. The fields show the state, and ask for changes of it.

import { byId, callout, fill, make, unpressed } from "../shared/dom.js";
import { facts } from "../shared/server.js";
import { Status, complaint, refusal, wordsOf } from "../shared/status.js";
import { language, say, withLanguage } from "../shared/words.js";
import { game } from "./game.js";

/** By grid. Their names are under [rules] in the wording. */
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
const boxes = [fields.rows, fields.cols, fields.rule];
const status = new Status(byId("universe-status"));
/** For each field whose value was refused, a function that says why. */
const faults = new Map();
let entering = Promise.resolve();

/** A box's default value is the board's, so any other is typing that the board does not have. */
const isTyped = (box) => box.value !== box.defaultValue;

/** Waits until the board has the settings that are shown, and refuses if it cannot have them. */
export async function requireSettings() {
  await entering;
  await Promise.all([game.settled, ...boxes.filter(isTyped).map(enter)]);
  const box = boxes.find(isTyped);
  if (!box) return;
  box.focus();
  throw refusal(`universe.mend_${box.name}`);
}

/** Takes back the typing that was not entered. Gives whether there was any. */
export function untype() {
  const typed = boxes.filter(isTyped);
  typed.forEach(reset);
  draw();
  return typed.length > 0;
}

function reset(box) {
  box.value = box.defaultValue = game.start[box.name];
  faults.delete(box);
}

function draw() {
  const { grid, edges, rule, birth, survival } = game.start;
  for (const box of boxes) {
    const isOutdated = box.defaultValue !== String(game.start[box.name]);
    if (!isTyped(box) || (isOutdated && box !== document.activeElement)) reset(box);
    box.defaultValue = game.start[box.name];
    box.ariaInvalid = faults.has(box) ? "true" : null;
  }
  [fields.grid.value, fields.edges.value] = [grid, edges];
  // Offset rows meet round a torus only if their number is even.
  fields.rows.min = fields.rows.step = grid === "hexagonal" && edges === "torus" ? 2 : 1;

  const presets = Object.entries(RULES[grid]);
  const options = presets.map(([name, value]) => make("option", { value }, say(`rules.${name}`)));
  fill(fields.preset, options, make("option", { value: "" }, say("rules.own")));
  fields.preset.value = presets.some(([, value]) => value === rule) ? rule : "";
  byId("rule-words").textContent = `${half("birth", birth)} ${half("survival", survival)}`;
  status.show(() => [...faults.values()].map((why) => callout("bad", why())));
}

/** One half of a rule, in words. */
function half(key, counts) {
  if (!counts.length) return say(`universe.no_${key}`);
  const either = new Intl.ListFormat(language, { type: "disjunction" }).format(counts.map(String));
  return say(`universe.${key}`, { counts: either, most: counts.at(-1) });
}

function settingOf({ name, type, value, valueAsNumber }) {
  if (type === "number") return { [name]: valueAsNumber };
  if (type === "radio") return { [name]: value };
  // Among hexagons, a rule that is typed without its H is still meant for them.
  const suffix = fields.grid.value === "hexagonal" ? "H" : "";
  return { rule: value.trim().replace(/^[BSВС\d/ ]+$/i, `$&${suffix}`) };
}

/** An odd number of rows is not refused: the board gets one more, and says why. */
function isAcceptable({ validity, valueAsNumber: number, min, max }) {
  return validity.valid || (Number.isInteger(number) && number >= min && number <= max);
}

async function enter(field) {
  const { value } = field;
  const isValid = isAcceptable(field);
  for (const other of faults.keys()) if (!boxes.includes(other)) faults.delete(other);
  try {
    if (!isValid) faults.set(field, () => complaint(field));
    else await game.adjust(settingOf(field));
    if (boxes.includes(field) && isValid && field.value === value) reset(field);
    if (field === fields.preset) reset(fields.rule);
  } catch (error) {
    faults.set(field, wordsOf(error));
  }
  await unpressed();
  draw();
}

fields.rows.max = facts.limits.rows;
fields.cols.max = facts.limits.cols;
form.addEventListener("change", ({ target }) => {
  if (target === fields.preset && !target.value) fields.rule.select();
  else entering = Promise.all([entering, enter(target)]);
});
form.addEventListener("keydown", ({ key }) => key === "Escape" && untype());
form.addEventListener("submit", (event) => event.preventDefault());
game.addEventListener("edit", draw);
withLanguage(draw);
