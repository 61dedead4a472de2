// The class's results: a row for each pupil, the commonest mistakes, and the files left over.

import { button, icon, make } from "../shared/dom.js";
import { capitalised, language, say, sentence } from "../shared/words.js";
import { deduction, grade, hasResult, hasScore, nameOf } from "./pupil.js";
import { openPupil, outOf, score, total } from "./pupil.js";

export function gradebook(job) {
  const book = job.result[language];
  const count = (status) => book.pupils.filter((pupil) => pupil.status === status).length;
  const tally = (status) =>
    count(status) && make(`span.pill.${status}`, say(`mark.tally.${status}`, { n: count(status) }));
  const strayed =
    book.strays.length &&
    make("span.pill.unsure", say("mark.tally.strays", { n: book.strays.length }));
  const download = (selector, name, file) => {
    const save = () => job.download(file, say(`mark.${name}_file`));
    return button(selector, save, icon("download"), say(`mark.${name}_download`));
  };
  const head = make(
    "div.gradebook-head",
    make("h2", { id: "gradebook-title", tabindex: -1 }, say("mark.gradebook")),
    make("p.tallies", ["marked", "unchecked", "absent"].map(tally), strayed),
    make(
      "div.downloads",
      download("button", "feedback", book.feedback),
      download("button.primary", "gradebook", book.workbook),
    ),
  );
  const hasPaper = book.tasks.some((task) => task.on_paper);
  const hint = make("p.hint", say("mark.open"), hasPaper && ` ${say("mark.on_paper")}`);
  return [make("div.card", head, hint, table(book)), strays(book), mistakes(book)];
}

function table(book) {
  const tasks = book.tasks.filter(
    (task) => !task.on_paper || book.pupils.some((pupil) => hasScore(task, pupil)),
  );
  const hasDeductions = book.pupils.some((pupil) => pupil.deducted);
  const heading = (...words) => make("th", { scope: "col" }, words);
  const headings = make(
    "tr",
    heading(say("mark.pupil")),
    // Before the tasks, of which there may be more than fit in the window.
    heading(say("mark.grade")),
    heading(say("mark.total")),
    tasks.map((task) => heading(capitalised(task.title), make("small", outOf(task)))),
    hasDeductions && heading(say("mark.deducted")),
  );
  const row = (pupil, index) => {
    const open = button("button.link", () => openPupil(book, index), nameOf(pupil, book));
    const name = make("th", { scope: "row" }, open, pupil.notes.length > 0 && noted());
    const status = make(`span.pill.${pupil.status}`, say(`mark.statuses.${pupil.status}`));
    const scores = tasks.map((task) =>
      make("td", hasScore(task, pupil) && score(pupil.scores[task.key])),
    );
    const deducted = hasDeductions && make("td", deduction(pupil));
    const totals = [make("td.grade", grade(pupil)), make("td", total(pupil))];
    const unmarked = make("td", { colspan: 2 }, status);
    return make("tr", name, hasResult(pupil) ? totals : unmarked, scores, deducted);
  };
  const grid = make("table", make("thead", headings), make("tbody", book.pupils.map(row)));
  return make(
    "div.table",
    { tabindex: 0, role: "group", "aria-labelledby": "gradebook-title" },
    grid,
  );
}

function noted() {
  const words = say("mark.has_notes");
  return make("span.noted", { role: "img", title: words, "aria-label": words }, icon("note"));
}

function mistakes(book) {
  const item = ({ title, pupils, step }) =>
    make(
      "li",
      make("b", capitalised(title)),
      make("span.pill", say("mark.pupils", { n: pupils.length })),
      make("small", pupils.join(", ")),
      step && make("small", say("mark.reread", { step })),
    );
  return aside("mark.mistakes", book.mistakes.map(item));
}

function strays(book) {
  const item = ({ name, reason }) => make("li", make("b", name), make("small", sentence(reason)));
  return aside("mark.strays", book.strays.map(item));
}

function aside(title, items) {
  return items.length && make("div.card", make("h2", say(title)), make("ul.entries", items));
}
