// The secret from which a new lesson is dealt. It serves one lesson only: once that is downloaded,
// the same secret may add pupils to it, and any other change draws another.

import { recall, remember } from "../shared/memory.js";

const DIGITS = 24;

let dealing = recall("dealing") ?? fresh();

function fresh() {
  const digits = crypto.getRandomValues(new Uint32Array(DIGITS));
  return { seed: digits.map((number) => number % 10).join(""), issued: null };
}

const questionsOf = ({ variants, exercises, track, answers_in_book: inBook }) =>
  JSON.stringify([variants, exercises, track, inBook]);

/** The names of the lesson that was downloaded, then the newcomers. Null if one has gone. */
function continued(register, names) {
  const newcomers = [...names];
  const strike = (name) => newcomers.includes(name) && newcomers.splice(newcomers.indexOf(name), 1);
  const isAlike = register.length > 0 === names.length > 0;
  return isAlike && register.every(strike) ? [...register, ...newcomers] : null;
}

export function redeal() {
  dealing = fresh();
}

/** The lesson with its seed, and with its pupils in the order of their numbers. */
export function dealt(lesson) {
  const { issued } = dealing;
  const isSame = issued && questionsOf(issued) === questionsOf(lesson);
  const names = isSame && continued(issued.names, lesson.names);
  if (names) return { ...lesson, names, seed: issued.seed };
  remember("dealing", dealing);
  return { ...lesson, seed: dealing.seed };
}

export function noteDownloaded(lesson) {
  dealing = { ...fresh(), issued: lesson };
  remember("dealing", dealing);
}
