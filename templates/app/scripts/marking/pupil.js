// One pupil's work: the points for each task, and each slip with its cells drawn.

import { byId, callout, fill, make } from "../shared/dom.js";
import { still } from "../shared/picture.js";
import { capitalised, say, sentence } from "../shared/words.js";
import { legend } from "./report.js";

const PICTURE_SIZE = { width: 280, height: 200, largest: 14 };

const dialog = byId("pupil");
let shown = null;

export function nameOf(pupil, book) {
  if (!pupil.pupil) return say("mark.unnamed", pupil);
  const isShared = book.pupils.some((other) => other !== pupil && other.pupil === pupil.pupil);
  return isShared ? say("mark.namesake", pupil) : pupil.pupil;
}

/** What the teacher typed into the gradebook shows, also for paper and for an absentee. */
export const hasResult = (pupil) => pupil.points !== null || pupil.grade !== null;
export const hasScore = (task, pupil) =>
  pupil.scores[task.key].points !== null || (pupil.handed_in && !task.on_paper);

export const outOf = (task) => say("mark.out_of", task);
export const total = (pupil) => (pupil.points === null ? "–" : say("mark.points", pupil));
export const grade = (pupil) => String(pupil.grade ?? "–");
export const deduction = ({ deducted }) =>
  deducted > 0 && `−${say("mark.number", { points: deducted })}`;

/** The points, tinted by how the task stands, which is also said in words. */
export function score({ standing, points }) {
  const words = say(`mark.standings.${standing}`);
  const shownPoints = points === null ? "?" : say("mark.number", { points });
  return make(
    `span.score.${standing}`,
    { title: words },
    shownPoints,
    make("span.unseen", ` ${words}`),
  );
}

export function openPupil(book, index) {
  shown = { book, index };
  const pupil = book.pupils[index];
  byId("pupil-name").textContent = nameOf(pupil, book);
  fill(byId("pupil-work"), work(book, pupil));
  byId("pupil-work").scrollTo(0, 0);
  if (!dialog.open) dialog.showModal();
}

const notes = (pupil) => pupil.notes.map((note) => callout("unsure", sentence(note)));

function work(book, pupil) {
  const fact = (name, ...value) => make("div", make("dt", name), make("dd", value));
  const tasks = book.tasks.filter((task) => hasScore(task, pupil));
  const scores = tasks.map((task) => {
    const { standing } = pupil.scores[task.key];
    const words = make("small", outOf(task), make("br"), say(`mark.standings.${standing}`));
    return fact(capitalised(task.title), score(pupil.scores[task.key]), words);
  });
  const totals = hasResult(pupil) && [
    fact(say("mark.grade"), make("b", grade(pupil))),
    fact(say("mark.total"), make("b", total(pupil))),
  ];
  const isFlawless =
    pupil.name &&
    !pupil.remarks.length &&
    book.tasks.every((task) => task.on_paper || pupil.scores[task.key].standing === "done");
  return [
    pupil.name ? make("p.hint", say("mark.file", pupil)) : callout("note", say("mark.absent")),
    make(
      "dl.facts",
      totals,
      scores,
      deduction(pupil) && fact(say("mark.deducted"), deduction(pupil)),
    ),
    notes(pupil),
    pupil.comment && callout("note", pupil.comment),
    isFlawless && callout("good", say("mark.flawless")),
    pupil.remarks.map((each) => remark(each, book.grid)),
  ];
}

function remark({ place, text, step, picture }, grid) {
  const words = make(
    "div",
    place && make("b", place),
    make("p", sentence(text)),
    step && make("p.hint", say("mark.reread", { step })),
  );
  return make("div.remark", words, picture.length && drawing(picture, grid));
}

/** `picture` is the sheet with its border, a string a row: `*` is alive and `X` is faulty. */
function drawing(picture, grid) {
  const marked = (wanted) =>
    picture.flatMap((line, row) =>
      [...line].flatMap((mark, col) => (mark === wanted ? [[row - 1, col - 1]] : [])),
    );
  const shape = { rows: picture.length - 2, cols: picture[0].length - 2, grid, frame: 1 };
  const [alive, faulty] = [marked("*"), marked("X")];
  const description = say("check.picture", { n: faulty.length });
  const canvas = still(
    shape,
    [
      ["alive", alive],
      ["faulty", faulty],
    ],
    { ...PICTURE_SIZE, description },
  );
  return make("figure.board", canvas, legend("faulty"));
}

for (const [id, step] of [
  ["previous-pupil", -1],
  ["next-pupil", 1],
]) {
  byId(id).addEventListener("click", () => {
    const { book, index } = shown;
    openPupil(book, (index + step + book.pupils.length) % book.pupils.length);
  });
}
