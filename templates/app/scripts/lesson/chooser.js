// A class list as a table, in which the teacher picks the sheet, the columns and the rows.

import { byId, callout, fill, make } from "../shared/dom.js";
import { language, say, sentence } from "../shared/words.js";

const dialog = byId("chooser-dialog");
const form = byId("chooser");
const { sheet, encoding, apart } = form.elements;
const ticked = (name) => new FormData(form).getAll(name);

export class Chooser {
  /** `choose` takes some of `sheet`, `encoding`, `columns` and `lines`, and gives the reading. */
  constructor(choose) {
    const shown = () => ({ sheet: sheet.value, encoding: encoding.value });
    const answers = {
      column: () => ({ columns: ticked("column").join(apart.checked ? ";" : ",") }),
      apart: () => answers.column(),
      line: () => ({ lines: ticked("line").join(",") }),
      sheet: () => ({ columns: "", lines: "" }),
      encoding: () => ({}),
    };
    // One at a time, and each from the ticks as they were when it was made.
    let last = Promise.resolve();
    const ask = (choice) => (last = last.then(() => choose(choice)));
    const waiting = new Set();
    form.addEventListener("change", ({ target }) => {
      const reading = ask({ ...shown(), ...answers[target.name]() });
      waiting.add(reading);
      reading.then((result) => waiting.delete(reading) && this.show(result));
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if ((await ask(shown()))?.names) dialog.close();
    });
    this.isBusy = () => waiting.size > 0;
  }

  open() {
    if (!dialog.open) dialog.showModal();
  }

  /** A reading of the list. With none there is nothing to choose from. */
  show(reading) {
    if (!reading) return dialog.close();
    if (this.isBusy()) return;
    const { table, complaint } = reading;
    const focused = document.activeElement.id;
    offer(sheet, table.sheets, table.sheet);
    offer(encoding, table.encodings, table.encoding);
    apart.checked = table.blocks.length > 1 || (apart.checked && table.blocks.flat().length < 2);
    fill(byId("chooser-table"), headings(table), make("tbody", table.rows.map(row(table))));
    const taken = say("chooser.taken", { n: table.names.length, names: some(table.names) });
    fill(
      byId("chooser-status"),
      complaint && callout("unsure", sentence(complaint[language])),
      table.names.length && callout("note", taken),
    );
    if (dialog.open) byId(focused)?.focus();
  }
}

const some = (names) => names.slice(0, 3).join(", ") + (names.length > 3 ? "…" : "");

function offer(select, choices, chosen) {
  fill(
    select,
    choices.map((choice) => make("option", { value: choice }, choice)),
  );
  select.value = chosen ?? "";
  select.parentElement.hidden = choices.length < 2;
}

function tick(name, value, isTicked) {
  const words = say(`chooser.${name}`, { [name]: value });
  const attributes = { type: "checkbox", id: `${name}-${value}`, "aria-label": words };
  const box = make("input", { ...attributes, name, value });
  box.checked = isTicked;
  return make("label.tick", box, String(value));
}

function headings({ letters, blocks }) {
  const heading = (letter, col) =>
    make("th", { scope: "col" }, tick("column", letter, blocks.flat().includes(col)));
  return make("thead", make("tr", make("td"), letters.map(heading)));
}

function row({ letters, blocks }) {
  return ({ line, cells, is_taken: isTaken }) => {
    const isName = (col) => isTaken && blocks.flat().includes(col);
    const cell = (_, col) => make(isName(col) ? "td.name" : "td", cells[col]);
    return make("tr", make("th", { scope: "row" }, tick("line", line, isTaken)), letters.map(cell));
  };
}
