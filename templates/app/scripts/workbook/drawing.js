// The board on the screen, and drawing on it with mouse, touch or keyboard.

import { living, places } from "../shared/cells.js";
import { button, byId, callout } from "../shared/dom.js";
import { Picture } from "../shared/picture.js";
import { label, language, say, withLanguage } from "../shared/words.js";
import { game } from "./game.js";
import { news } from "./news.js";
import { pause } from "./player.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const canvas = byId("board");
const picture = new Picture(canvas);
let cursor = [Math.floor(game.start.rows / 2), Math.floor(game.start.cols / 2)];
let isHovered = false;
/** While a pointer is down: what it paints, where it last was, and how to end its turn. */
let stroke = null;
/** The board of a figure that waits to be put down. */
let held = null;

/** Makes the next click add a figure of the library, which must fit on the board. */
export function hold({ board, title }) {
  pause();
  held = board;
  news.show(() => {
    const cancel = button("button.small", letGo, say("frame.cancel"));
    return callout("note", say("library.place", { name: title[language] }), cancel);
  });
  canvas.focus();
  draw();
}

function letGo() {
  if (held) news.clear();
  held = null;
  draw();
}

const clamped = (value, least, most) => Math.min(Math.max(value, least), most);
const isOnBoard = ([row, col]) =>
  row >= 0 && row < game.start.rows && col >= 0 && col < game.start.cols;
const indexOf = ([row, col]) => row * game.start.cols + col;

/** The held figure at the cursor, whole: it wraps round a torus, and stops at a dead edge. */
function heldCells() {
  const { rows, cols, edges } = game.start;
  const corner = (at, extent, size) => {
    const first = at - Math.floor((extent - 1) / 2);
    return edges === "torus" ? first + size : clamped(first, 0, size - extent);
  };
  const [near, left] = [corner(cursor[0], held.rows, rows), corner(cursor[1], held.cols, cols)];
  // Moved by an odd number of rows, a figure of hexagons would lose its shape.
  const top = near - (picture.isHexagonal ? near & 1 : 0);
  return living(held).map(([row, col]) => [(top + row) % rows, (left + col) % cols]);
}

function draw() {
  const { clientWidth, clientHeight } = canvas.parentElement;
  if (!clientWidth) return;
  const alive = places(game.cells, game.start);
  picture.fit(game.start, clientWidth - 2, clientHeight - 2);
  picture.draw(["marked", game.marked], ["alive", alive], ["ghost", held ? heldCells() : []]);
  picture.ring("marked-ring", game.marked);
  if (!held && isOnBoard(cursor) && (isHovered || canvas.matches(":focus-visible"))) {
    picture.ring("cursor", [cursor]);
  }
  byId("generation").textContent = game.generation;
  byId("population").textContent = alive.length;
}

function paint(cells, value) {
  for (const place of cells.filter(isOnBoard)) game.cells[indexOf(place)] = value;
}

/** The cells from one place to another, so that a quick stroke has no gaps. */
function line([fromRow, fromCol], [row, col]) {
  const steps = Math.max(Math.abs(row - fromRow), Math.abs(col - fromCol), 1);
  const between = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  const step = (_, n) => [between(fromRow, row, n), between(fromCol, col, n)];
  return Array.from({ length: steps + 1 }, step);
}

/** Nobody can aim at a board that is playing, or is about to change: a press then draws nothing. */
function press(event) {
  if (event.button !== 0 || !event.isPrimary || pause() || game.isBusy) return;
  cursor = picture.placeOf(event);
  if (!isOnBoard(cursor)) return;
  if (held) return game.draw(() => paint(heldCells(), 1));
  canvas.setPointerCapture(event.pointerId);
  const ended = new Promise((end) => {
    stroke = { value: 1 - game.cells[indexOf(cursor)], last: cursor, end };
  });
  game.draw(() => ended);
  move(event);
}

function move(event) {
  if (!event.isPrimary) return;
  cursor = picture.placeOf(event);
  isHovered = event.pointerType !== "touch";
  if (stroke) {
    paint(line(stroke.last, cursor), stroke.value);
    stroke.last = cursor;
  }
  draw();
}

function release({ isPrimary }) {
  if (!isPrimary) return;
  stroke?.end();
  stroke = null;
}

async function type(event) {
  if (event.key === "Escape") return letGo();
  const isArrow = event.key in ARROWS;
  if (!(isArrow || [" ", "Enter"].includes(event.key)) || event.ctrlKey || event.altKey) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key] ?? [0, 0];
  const { rows, cols } = game.start;
  const at = [clamped(cursor[0] + down, 0, rows - 1), clamped(cursor[1] + right, 0, cols - 1)];
  cursor = at;
  if ((!isArrow || event.shiftKey) && !pause()) {
    await game.draw(() => {
      if (held && !isArrow) paint(heldCells(), 1);
      else paint([at], isArrow ? 1 : 1 - game.cells[indexOf(at)]);
    });
  }
  const phrase = game.cells[indexOf(at)] ? "workbook.live_cell" : "workbook.dead_cell";
  byId("cursor-place").textContent = say(phrase, { row: at[0] + 1, col: at[1] + 1 });
  draw();
}

function describe() {
  label(canvas, say("workbook.board", game.start));
}

canvas.addEventListener("pointerdown", press);
canvas.addEventListener("pointermove", move);
for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
  addEventListener(type, release);
}
canvas.addEventListener("pointerleave", () => {
  isHovered = false;
  draw();
});
canvas.addEventListener("keydown", type);
canvas.addEventListener("focus", draw);
canvas.addEventListener("blur", draw);
game.addEventListener("show", draw);
game.addEventListener("busy", () => (canvas.ariaBusy = game.isBusy));
game.addEventListener("edit", () => {
  held = null;
  describe();
  draw();
});
new ResizeObserver(draw).observe(canvas.parentElement);
withLanguage(describe);
