// "How does it end?": the drawing's fate and what it leaves, on its board and on the endless plane.

import { button, byId, callout, make } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { thumbnail } from "../shared/picture.js";
import { language, say } from "../shared/words.js";
import { game } from "./game.js";
import { pause } from "./player.js";
import { onPress } from "./tools.js";

const dialog = byId("ending-dialog");
const job = new Job(byId("ending-status"), { tell });

function tile({ board, counted, code }) {
  const name = counted[language];
  const words = [make("b", name), !name.includes(code) && make("small", code)];
  return make("li.figure", thumbnail(board), words);
}

function panel(heading, { told, since, generations, objects }, action) {
  const doubt = since === null && make("p.hint", say("ending.undecided", { generations }));
  const tiles = objects.length > 0 && make("ul.shelf", objects.map(tile));
  return make("section.fate", make("h3", heading), make("p", told[language]), doubt, tiles, action);
}

function showTheEnd({ last, since }) {
  dialog.close();
  game.jump(last, since);
}

function tell({ board, plane, comparison, generation }) {
  const label = board.since > 0 && say("ending.show", board);
  const show = label && button("button", () => showTheEnd(board), label);
  return [
    callout("note", say(`ending.${comparison}`, { generation })),
    make(
      "div.fates",
      panel(say("ending.on_board", game.start), board, show),
      plane && panel(say("ending.on_plane"), plane),
    ),
  ];
}

onPress("open-ending", () => {
  pause();
  dialog.showModal();
  job.start("ending", { board: game.start }, "ending.busy");
});
game.addEventListener("edit", () => dialog.close()); // a search has brought another drawing
dialog.addEventListener("close", () => job.clear());
