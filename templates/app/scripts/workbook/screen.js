// "Make a workbook": its parts, and the buttons and keys for undoing.

import { pack } from "../shared/cells.js";
import { byId } from "../shared/dom.js";
import { game } from "./game.js";
import { untype } from "./universe.js";
import "./drawing.js";
import "./ending.js";
import "./library.js";
import "./player.js";
import "./saving.js";
import "./searches.js";
import "./sources.js";

function drawHistory() {
  // Not `disabled`, which would drop the keyboard's focus at the last undo.
  byId("undo").ariaDisabled = !game.history.past.length;
  byId("redo").ariaDisabled = !game.history.future.length;
}

/** Typing that is not entered yet is the latest thing done, so it is the first to be undone. */
async function travel(way) {
  await game.settled;
  if (!untype() || way === "redo") game.travel(way);
}

addEventListener("keydown", (event) => {
  const hasOwnUndo = event.target.matches("#saving input[type=number], dialog *");
  if (byId("workbook-screen").hidden || hasOwnUndo || event.altKey) return;
  // On a Russian layout the key is "я", so there it goes by its place.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (!(event.ctrlKey || event.metaKey) || (key !== "Z" && key !== "Y")) return;
  event.preventDefault();
  travel(key === "Y" || event.shiftKey ? "redo" : "undo");
});
byId("undo").addEventListener("click", () => travel("undo"));
byId("redo").addEventListener("click", () => travel("redo"));
byId("clear").addEventListener("click", () => {
  game.change(() => {
    const cells = pack(game.cells.map(() => 0));
    return { how: "replaced", start: { ...game.start, cells } };
  });
});
game.addEventListener("edit", drawHistory);
drawHistory();
