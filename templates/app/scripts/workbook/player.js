// Play, pause and step, also in full screen. The server computes the generations, in batches.

import { byId, fill, icon, make } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { post } from "../shared/server.js";
import { say, withLanguage } from "../shared/words.js";
import { game } from "./game.js";
import { news } from "./news.js";
import { onPress } from "./tools.js";

const GENERATIONS_A_SECOND = [1, 2, 4, 8, 15, 30, 60];
const BATCH = 60;

const speed = byId("speed");
let isPlaying = false;
let timer = null;
/** The generations after the one shown. A new object each time that they stop being so. */
let ahead = { frames: [], fetching: null };

/** Gives whether the game was playing. */
export function pause() {
  const wasPlaying = isPlaying;
  setPlaying(false);
  return wasPlaying;
}

async function fetchAhead(mine) {
  try {
    mine.frames = (await post("boards/play", { board: game.shown, count: BATCH })).frames;
  } catch (error) {
    pause();
    news.fail(error);
  }
  mine.fetching = null;
}

/** `isWanted` is asked once the next generation has come, which may take a while. */
async function step(isWanted = () => true) {
  const mine = ahead;
  if (!mine.frames.length) await (mine.fetching ??= fetchAhead(mine));
  if (mine !== ahead || !mine.frames.length || !isWanted()) return;
  game.show(mine.frames.shift(), game.generation + 1);
  if (game.generation === game.state.goal) pause();
}

function schedule(delay) {
  const mine = (timer = setTimeout(async () => {
    const began = performance.now();
    await step(() => timer === mine);
    const pace = 1000 / GENERATIONS_A_SECOND[speed.value];
    if (timer === mine) schedule(pace - (performance.now() - began));
  }, delay));
}

function setPlaying(wanted) {
  if (wanted === isPlaying) return;
  isPlaying = wanted;
  clearTimeout(timer);
  timer = null;
  if (isPlaying) schedule(0);
  drawButton();
}

function drawButton() {
  const action = isPlaying ? "pause" : "play";
  fill(byId("play"), icon(action), make("span", say(`workbook.${action}`)));
}

function toggleProjector() {
  if (document.fullscreenElement) return document.exitFullscreen();
  byId("play").focus();
  byId("stage").requestFullscreen();
}

/** In full screen Space is Play and Pause, as in any player, whatever was pressed last. */
function takeSpace(event) {
  if (event.key !== " " || !document.fullscreenElement) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "keydown" && !event.repeat) byId("play").click();
}

game.addEventListener("interrupt", () => {
  pause();
  ahead = { frames: [], fetching: null };
});
byId("workbook-screen").addEventListener("leave", pause);
// Pause needs no settings, so it comes first, and keeps the press from Play.
byId("play").addEventListener("click", (event) => pause() && event.stopImmediatePropagation());
onPress("play", () => setPlaying(true));
onPress("step", () => {
  pause();
  step();
});
byId("rewind").addEventListener("click", () => game.jump(game.start.cells, 0));
byId("projector").addEventListener("click", toggleProjector);
for (const type of ["keydown", "keyup"]) addEventListener(type, takeSpace, { capture: true });
speed.value = recall("speed", speed.value);
speed.addEventListener("input", () => remember("speed", speed.value));
withLanguage(drawButton);
