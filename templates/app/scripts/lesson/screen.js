// "Make a lesson": the preview that follows the form, and the download.

import { button, byId, callout, debounced, fill, icon, make } from "../shared/dom.js";
import { acceptFiles } from "../shared/files.js";
import { Job } from "../shared/job.js";
import { rememberForm } from "../shared/memory.js";
import { refusal } from "../shared/status.js";
import { language, say, withLanguage } from "../shared/words.js";
import { dealt, noteDownloaded, redeal } from "./dealing.js";
import { EarlierLesson, isLesson } from "./earlier.js";
import { chosen, drawMinutes } from "./exercises.js";
import { Roll } from "./roll.js";

const CHOOSING_PAUSE = 400;

const screen = byId("lesson-screen");
const form = byId("lesson-form");
const fields = form.elements;
const saveForm = rememberForm(form);
const refreshSoon = debounced(refresh, CHOOSING_PAUSE);
/** Download was pressed while the class list was still being read. */
let isAwaited = false;

const preview = new Job(byId("preview-status"), { onChange: drawPages });
const packing = new Job(byId("lesson-status"), { onDone: deliver, tell: contents });
const roll = new Roll(classChanged);
const earlier = new EarlierLesson({ onOpen: () => roll.clear(), onChange: classChanged });
const isPending = () => roll.isPending || earlier.isRunning;

function classChanged() {
  saveForm();
  drawForm();
  refreshSoon();
  if (isAwaited) pack();
}

/** Whether what is being packed, or was, is still the lesson on the screen, in any language. */
function isPacked(lesson) {
  return JSON.stringify({ ...packing.details.lesson, lang: language }) === JSON.stringify(lesson);
}

/** The lesson as the server takes it, or null once `job` has said what is missing. */
function lessonFor(job) {
  const { files } = earlier;
  if (roll.names === null) return job.fail(refusal("lesson.no_names"));
  if (!files && !chosen().length) return job.fail(refusal("lesson.no_exercises"));
  if (!form.checkValidity()) job.clear();
  if (!job.status.accepts(form)) return null;
  const lesson = {
    names: roll.names,
    pupils: roll.names.length || fields.pupils.valueAsNumber,
    large_print: fields.large_print.checked,
    book_format: fields.book_format.value,
    paper: fields.paper.value,
    lang: language,
  };
  if (files) return { ...lesson, files };
  return dealt({
    ...lesson,
    variants: Number(fields.variants.value),
    exercises: chosen(),
    track: fields.gentle.checked ? "gentle" : "standard",
    answers_in_book: fields.answers_in_book.checked,
  });
}

function refresh() {
  roll.catchUp();
  if (screen.hidden || isPending()) return;
  const lesson = lessonFor(preview);
  const asked = JSON.stringify(lesson);
  if (packing.result && !isPacked(lesson)) packing.clear();
  const isCurrent = preview.details.asked === asked && (preview.result || preview.isRunning);
  if (lesson && !isCurrent) preview.start("preview", lesson, "lesson.previewing", { asked });
}

function drawPages() {
  const desk = byId("pages");
  desk.classList.toggle("stale", preview.isRunning);
  if (preview.isRunning) return desk.querySelector(":scope > :not(.page)")?.remove();
  if (!preview.result) return fill(desk, button("button", refresh, say("lesson.show")));
  const name = fields.document.value;
  const pages = preview.result.pages.filter((page) => page.document === name);
  const pictures = pages.map(({ file }, index) => {
    const alt = say("lesson.page", { document: say(`lesson.documents.${name}`), n: index + 1 });
    const picture = make("img", { src: preview.address(file), alt });
    return button("button.page", () => enlarge(picture), picture);
  });
  fill(desk, pictures);
}

function enlarge(picture) {
  byId("page-title").textContent = picture.alt;
  fill(byId("large-page"), make("img", { src: picture.src, alt: say("lesson.pages") }));
  byId("page-dialog").showModal();
}

function drawForm() {
  for (const part of ["exercises", "manner"]) byId(part).hidden = fields.part.value !== part;
  drawMinutes();
}

function pack() {
  isAwaited = false;
  roll.catchUp();
  isAwaited = isPending();
  const lesson = !isAwaited && lessonFor(packing);
  const name = `${say("lesson.name")}.zip`;
  if (lesson) packing.start("lesson", lesson, "lesson.packing", { lesson, name });
}

function deliver(result) {
  if (isPending() || !isPacked(lessonFor(preview))) {
    return queueMicrotask(() => packing.fail(refusal("lesson.changed")));
  }
  if (!earlier.result) noteDownloaded(packing.details.lesson);
  download(result);
}

function download({ file }) {
  packing.download(file, packing.details.name);
}

function contents(result) {
  const again = button("button.link", () => download(result), say("saving.again"));
  const folder = (name, picture) => {
    const heading = make("b", icon(picture), say(`lesson.${name}_folder`));
    return make(`div.${name}`, heading, make("small", say(`lesson.${name}_files`, result)));
  };
  return [
    callout("good", [say("saving.done", packing.details), " ", again]),
    result.added && callout("note", say("lesson.added", { n: result.added })),
    make("div.folders", folder("pupils", "people"), folder("teacher", "lock")),
  ];
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  pack();
});
form.addEventListener("input", ({ target }) => {
  drawForm();
  if (target.name === "document") {
    drawPages();
    byId("pages").scrollTo(0, 0);
  } else if (target.name !== "part") {
    if (!packing.isRunning) packing.clear();
    refreshSoon();
  }
});
byId("redeal").addEventListener("click", () => {
  redeal();
  refresh();
});
acceptFiles(byId("class-card"), (files) => (isLesson(files) ? earlier.open(files) : roll.take(files)));
screen.addEventListener("enter", refreshSoon);
withLanguage(refreshSoon);
drawForm();
