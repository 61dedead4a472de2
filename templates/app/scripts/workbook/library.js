// The library of figures, shown by their pictures.

import { button, byId, callout, fill, make } from "../shared/dom.js";
import { thumbnail } from "../shared/picture.js";
import { facts } from "../shared/server.js";
import { capitalised, language, say } from "../shared/words.js";
import { hold } from "./drawing.js";
import { game } from "./game.js";
import { inWords, lackedBy, news } from "./news.js";
import { onPress } from "./tools.js";

const SHELF_OF_KIND = {
  "diagonal-ship": "moving",
  ship: "moving",
  gun: "moving",
  oscillator: "oscillators",
  still: "still",
};
const SHELVES = ["moving", "oscillators", "others", "still", "hexagonal"];

const dialog = byId("library");
const adding = byId("library-add");

const titleOf = (figure) => capitalised(figure.title[language]);

function shelfOf({ board, kind }) {
  return board.grid === "hexagonal" ? "hexagonal" : (SHELF_OF_KIND[kind] ?? "others");
}

/** The settings that the figure needs in order to behave as told, and the board does not have. */
function unmetNeeds(figure) {
  const { rule, edges, rows = 0, cols = 0 } = figure.needs;
  const room = { rows: Math.max(rows, game.start.rows), cols: Math.max(cols, game.start.cols) };
  return lackedBy(game.start, { rule, edges, ...room });
}

function offerNeeds(figure) {
  const unmet = unmetNeeds(figure);
  if (!unmet) return {};
  const adjust = () => game.adjust(unmet).catch((error) => news.fail(error));
  return {
    text: say("library.needs", { name: titleOf(figure), settings: inWords(unmet) }),
    action: button("button.small", adjust, say("library.adjust")),
  };
}

/** The figure brings what it needs. Where the user has chosen otherwise, that is only offered. */
function putOnBoard(figure) {
  const needs = Object.entries(unmetNeeds(figure) ?? {});
  const brought = needs.filter(([name]) => !game.state.chosen.includes(name));
  const form = { name: figure.name, board: { ...game.start, ...Object.fromEntries(brought) } };
  game.replace("figure", form, () => offerNeeds(figure)).catch((error) => news.fail(error));
}

function choose(figure) {
  dialog.close();
  const { rows, cols } = figure.board;
  if (!adding.checked) {
    putOnBoard(figure);
  } else if (rows > game.start.rows || cols > game.start.cols) {
    news.show(() => callout("bad", say("library.no_room", { name: titleOf(figure), rows, cols })));
  } else {
    hold(figure);
  }
}

function tile(figure) {
  const words = [make("b", titleOf(figure)), make("small", figure.behaviour[language])];
  return button("button.figure", () => choose(figure), thumbnail(figure.board), words);
}

function draw() {
  const { grid } = game.start;
  const offered = facts.figures.filter(({ board }) => !adding.checked || board.grid === grid);
  const order = grid === "hexagonal" ? new Set(["hexagonal", ...SHELVES]) : SHELVES;
  const shelves = [...order]
    .map((shelf) => [shelf, offered.filter((figure) => shelfOf(figure) === shelf).map(tile)])
    .filter(([, tiles]) => tiles.length)
    .map(([shelf, tiles]) => [make("h3", say(`library.${shelf}`)), make("div.shelf", tiles)]);
  const shortcut = ([heading]) =>
    button("button.small.quiet", () => heading.scrollIntoView(), heading.textContent);
  fill(byId("shelves"), shelves);
  fill(byId("shelf-names"), shelves.map(shortcut));
}

adding.addEventListener("change", draw);
onPress("open-library", () => {
  draw();
  dialog.showModal();
  dialog.querySelector(".figure").focus();
});
