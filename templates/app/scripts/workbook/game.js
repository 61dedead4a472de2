// The one state of "Make a workbook", its one history, and the only way to change them.
//
// A state has
//   start   the board of generation 0, with its size, edges and rule
//   whole   the drawing as it was before its settings were changed. Each new size is cut from it,
//           so a smaller board hides cells and loses none
//   wished  what the user chose and the grid may not allow: the rows, and a rule for each grid
//   isOwn   whether the user has chosen any setting. Until then a library figure brings its own
//   goal    the generation at which play pauses, because a search has hidden a picture there
//
// A change has
//   how     "drawn", "adjusted" or "replaced"
//   start   the new board
//   asked   the settings that the user asked for. news.js tells of any other that differs
//   isOwn   whether the user chose these settings, by hand or by a file that names them
//   goal, view, tell   if it is an answer: its goal, what to show, and what to say of it

import { pack, unpack } from "../shared/cells.js";
import { unpressed } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { post } from "../shared/server.js";
import { History } from "./history.js";

export const FIRST_UNIVERSE = { rows: 24, cols: 50, rule: "B3/S23", edges: "torus" };
const FIRST_WISHES = { rows: 24, square: "B3/S23", hexagonal: "B2/S2H" };

export const isSame = (board, other) =>
  ["rows", "cols", "rule", "edges", "cells"].every((name) => board[name] === other[name]);

/**
 * Fires "edit" after a change, an undo or a redo, "show" when there is something new to draw,
 * "interrupt" when play must stop, and "busy" when `isBusy` changes.
 */
class Game extends EventTarget {
  /** The `[row, col]` of cells to single out, until the board changes. */
  marked = [];
  /** Settles once all that was asked for so far is done. */
  settled = Promise.resolve();
  #waiting = 0;

  constructor({ history, shown, generation = 0 }) {
    super();
    this.history = new History(history);
    this.show(shown ?? this.start.cells, generation);
  }

  get state() {
    return this.history.present;
  }

  get start() {
    return this.state.start;
  }

  /** The board as it is shown, in the form that the server takes. */
  get shown() {
    return { ...this.start, cells: pack(this.cells) };
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /**
   * Makes the change that `make` gives, if it gives one. Changes take turns: nothing else happens
   * to the state between the call of `make` and its answer, however long a stroke or a server takes.
   */
  change(make) {
    return this.#inTurn(async () => {
      // What a change puts on the screen may move a button from under a pointer that is down.
      const change = await Promise.resolve().then(make).finally(unpressed);
      if (!change) return;
      const [before, generation] = [this.state, this.generation];
      if (!isSame(change.start, before.start)) this.history.push(following(before, change));
      this.#begin({ ...change, before, generation });
    });
  }

  /** `paint` changes `cells`. The generation that is shown becomes the start. */
  draw(paint) {
    return this.change(async () => {
      this.#fire("interrupt");
      await paint();
      return { how: "drawn", start: this.shown };
    });
  }

  /** Changes some of `rows`, `cols`, `edges` and `rule`, or else the `grid`. */
  adjust({ grid, ...asked }) {
    return this.change(async () => {
      const { start, whole, wished } = this.state;
      if (grid) asked.rule = wished[grid];
      const universe = { ...start, cells: null, rows: wished.rows, ...asked };
      const fitted = await post("boards/reshape", { board: whole ?? start, universe });
      return { how: "adjusted", start: fitted, asked, isOwn: true };
    });
  }

  /** Has the server make a new drawing, in the present universe as far as it can. */
  replace(source, form, tell) {
    return this.change(async () => {
      const start = await post(`boards/${source}`, { board: this.start, ...form });
      return { how: "replaced", start, tell };
    });
  }

  /** `way` is "undo" or "redo". */
  travel(way) {
    return this.#inTurn(() => {
      this.history[way]();
      this.#begin({});
    });
  }

  show(frame, generation, marked = []) {
    Object.assign(this, { cells: unpack(frame, this.start), generation, marked });
    this.#fire("show");
  }

  /** Stops play, and shows any generation. */
  jump(frame, generation, marked) {
    this.#fire("interrupt");
    this.show(frame, generation, marked);
  }

  save() {
    const { history, generation } = this;
    remember("game", { history, shown: this.shown.cells, generation });
  }

  #inTurn(action) {
    this.#wait(1);
    const done = this.settled.then(action).finally(() => this.#wait(-1));
    this.settled = done.catch(() => {});
    return done;
  }

  #wait(more) {
    this.#waiting += more;
    this.#fire("busy");
  }

  #begin(change) {
    const { cells = this.start.cells, generation = 0, marked } = change.view ?? {};
    this.jump(cells, generation, marked);
    this.save();
    this.#fire("edit", change);
  }

  #fire(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

function following(before, { how, start, asked = {}, isOwn = false, goal }) {
  const isAdjusted = how === "adjusted";
  const keepsRows = isAdjusted || start.rows === before.start.rows;
  const rows = asked.rows ?? (keepsRows ? before.wished.rows : start.rows);
  return {
    start,
    whole: isAdjusted ? (before.whole ?? before.start) : null,
    wished: { ...before.wished, rows, [start.grid]: start.rule },
    isOwn: before.isOwn || isOwn,
    goal,
  };
}

async function firstGame() {
  const start = await post("boards/figure", { name: "glider", board: FIRST_UNIVERSE });
  return { history: { present: { start, wished: FIRST_WISHES } } };
}

export const game = new Game(recall("game") ?? (await firstGame()));

addEventListener("pagehide", () => game.save());
