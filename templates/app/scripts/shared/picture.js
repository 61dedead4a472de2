// Draws a board of squares or hexagons on a canvas. The colours are in styles/frame.css.

import { living } from "./cells.js";
import { make } from "./dom.js";

const ROOT_3 = Math.sqrt(3);
const CORNERS = [0, 1, 2, 3, 4, 5].map((n) => ((2 * n + 1) * Math.PI) / 6);
const FINE = 5; // pixels: smaller cells get no lines between them
const THUMBNAIL = { width: 132, height: 76, largest: 13 };

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--cell-${name}`);

export class Picture {
  #paper = make("canvas");
  #paperFor = "";

  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * Makes the canvas as large as fits in so many pixels. With `frame: 1` the board has a border,
   * whose rows and columns are -1 and one past the last.
   */
  fit({ rows, cols, grid, frame = 0 }, width, height, largest = 64) {
    const isHexagonal = grid === "hexagonal";
    const [down, across] = [rows + 2 * frame, cols + 2 * frame];
    const wide = isHexagonal ? across + 0.5 : across;
    const tall = isHexagonal ? (1.5 * down + 0.5) / ROOT_3 : down;
    const room = Math.max(0.5, Math.min(width / wide, height / tall, largest) * devicePixelRatio);
    const size = isHexagonal || room < 2 * FINE ? room : Math.floor(room); // whole, for sharp lines
    Object.assign(this, { rows, cols, frame, isHexagonal, size });
    const paperFor = [rows, cols, grid, frame, size].join();
    if (paperFor === this.#paperFor) return;
    this.#paperFor = paperFor;
    for (const canvas of [this.canvas, this.#paper]) {
      canvas.width = Math.ceil(wide * size) + 1;
      canvas.height = Math.ceil(tall * size) + 1;
    }
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.#drawPaper();
  }

  /** Each layer is `[colour, places]`, and covers those before it. */
  draw(...layers) {
    const pen = this.canvas.getContext("2d");
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.#paper, 0, 0);
    const gap = this.size < FINE ? 0 : 1 + 2 * Math.floor(this.size / 28); // odd, for sharp edges
    for (const [name, places] of layers) {
      pen.fillStyle = colour(name);
      this.#trace(pen, places, gap, () => pen.fill());
    }
  }

  /** Rings cells, over what is drawn. */
  ring(name, places) {
    const pen = this.canvas.getContext("2d");
    pen.strokeStyle = colour(name);
    pen.lineWidth = Math.max(2, this.size / 12);
    this.#trace(pen, places, pen.lineWidth / 2, () => pen.stroke());
  }

  /** The `[row, col]` under a pointer. It may be off the board. */
  placeOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width;
    const [x, y] = [(clientX - box.left) * scale, (clientY - box.top) * scale];
    const middle = Math.floor(y / (this.isHexagonal ? (this.size * ROOT_3) / 2 : this.size));
    const near = [middle - 1, middle, middle + 1].map((row) => {
      const col = Math.floor(x / this.size - this.#indent(row));
      const [cx, cy] = this.#centre(row, col);
      return { place: [row, col], distance: Math.hypot(cx - x, cy - y) };
    });
    return near.sort((a, b) => a.distance - b.distance)[0].place;
  }

  #indent(row) {
    return this.isHexagonal ? (row & 1) / 2 : 0;
  }

  #centre(row, col) {
    const down = row + this.frame;
    const y = this.isHexagonal ? (1.5 * down + 1) / ROOT_3 : down + 0.5;
    return [(col + this.frame + 0.5 + this.#indent(row)) * this.size + 0.5, y * this.size + 0.5];
  }

  /** Cell by cell: one path of many thousands is far slower to fill. */
  #trace(pen, places, gap, paint) {
    const side = this.size - gap;
    for (const [row, col] of places) {
      const [x, y] = this.#centre(row, col);
      pen.beginPath();
      if (this.isHexagonal) {
        const radius = side / ROOT_3;
        for (const a of CORNERS) pen.lineTo(x + radius * Math.cos(a), y + radius * Math.sin(a));
        pen.closePath();
      } else if (gap) {
        pen.roundRect(x - side / 2, y - side / 2, side, side, side / 6);
      } else {
        pen.rect(x - side / 2, y - side / 2, side, side);
      }
      paint();
    }
  }

  #drawPaper() {
    const pen = this.#paper.getContext("2d");
    pen.strokeStyle = colour("line");
    if (this.size < FINE) {
      pen.fillStyle = colour("dead");
      pen.fillRect(0, 0, this.#paper.width, this.#paper.height);
      pen.strokeRect(0.5, 0.5, this.#paper.width - 1, this.#paper.height - 1);
      return;
    }
    const [inside, border] = [[], []];
    for (let row = -this.frame; row < this.rows + this.frame; row++) {
      for (let col = -this.frame; col < this.cols + this.frame; col++) {
        const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
        (isInside ? inside : border).push([row, col]);
      }
    }
    for (const [name, places] of [
      ["border", border],
      ["dead", inside],
    ]) {
      pen.fillStyle = colour(name);
      this.#trace(pen, places, 0, () => (pen.fill(), pen.stroke()));
    }
  }
}

/** A new canvas with a still picture on it. Without a description it is an ornament. */
export function still(shape, layers, { width, height, largest, description }) {
  const role = description ? { role: "img", "aria-label": description } : { "aria-hidden": true };
  const picture = new Picture(make("canvas", role));
  picture.fit(shape, width, height, largest);
  picture.draw(...layers);
  return picture.canvas;
}

/** A small picture of a figure's board, with a margin of one cell. */
export function thumbnail(board) {
  const { rows, cols, grid } = board;
  // One row lower, the other rows of hexagons are the offset ones.
  const shift = (row) => (grid === "hexagonal" ? row & 1 : 0);
  const cells = living(board).map(([row, col]) => [row + 1, col + 1 + shift(row)]);
  const shape = { rows: rows + 2, cols: cols + 2 + shift(1), grid };
  return make("span.thumbnail", still(shape, [["alive", cells]], THUMBNAIL));
}
