// The library of figures, shown by their pictures.

import { button, byId, callout, fill, make } from "../shared/dom.js";
import { thumbnail } from "../shared/picture.js";
import { facts } from "../shared/server.js";
import { capitalised, language, say } from "../shared/words.js";
import { hold } from "./drawing.js";
import { FIRST_UNIVERSE, game } from "./game.js";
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

/** These settings, changed as little as the figure needs in order to behave as told. */
function suiting({ needs }, { rows, cols, edges }) {
  const room = { rows: Math.max(rows, needs.rows ?? 0), cols: Math.max(cols, needs.cols ?? 0) };
  return { edges, ...needs, ...room };
}

function offerNeeds(figure) {
  const unmet = lackedBy(game.start, suiting(figure, game.start));
  if (!unmet) return {};
  const adjust = () => game.adjust(unmet).catch((error) => news.fail(error));
  return {
    text: say("library.needs", { name: titleOf(figure), settings: inWords(unmet) }),
    action: button("button.small", adjust, say("library.adjust")),
  };
}

/** It brings the settings that it needs. If the user has chosen their own, it only offers them. */
function putOnBoard(figure) {
  const board = game.state.isOwn ? game.start : suiting(figure, FIRST_UNIVERSE);
  const form = { name: figure.name, board };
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
