// What the tools round the board share: their buttons, their dialogs, and their jobs' answers.

import { places, unpack } from "../shared/cells.js";
import { button, byId, callout } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { rememberForm } from "../shared/memory.js";
import { Status } from "../shared/status.js";
import { language, say, sentence } from "../shared/words.js";
import { game, isSame } from "./game.js";
import { lackedBy, news } from "./news.js";
import { requireSettings } from "./universe.js";

/** A button that acts only on the settings that are shown. Its failure is told above the board. */
export function onPress(id, action) {
  byId(id).addEventListener("click", () => {
    requireSettings()
      .then(action)
      .catch((error) => news.fail(error));
  });
}

/** A dialog whose form is remembered and checked. It closes unless `submit` is refused. */
export function dialogForm(name, submit, prepare = () => {}) {
  const [form, dialog] = [byId(name), byId(`${name}-dialog`)];
  const status = new Status(byId(`${name}-status`));
  rememberForm(form);
  onPress(`open-${name}`, () => {
    status.clear();
    prepare(form.elements);
    dialog.showModal();
  });
  form.addEventListener("change", () => prepare(form.elements));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!status.accepts(form)) return;
    try {
      await submit(form.elements);
      dialog.close();
    } catch (error) {
      status.fail(error);
    }
  });
  return form.elements;
}

/**
 * A job whose answer is a `board`, perhaps with a `goal`, or a `patch` of the board that it was
 * asked about. The answer takes the drawing's place only if the drawing is still what it was when
 * the job began; otherwise it waits for a button.
 */
export class BoardJob extends Job {
  #describe;

  /** `describe(result, details)` gives the `tone` and the `text` that tell of a result. */
  constructor(element, describe) {
    super(element, {
      onDone: () => this.#deliver(() => isSame(game.start, this.details.start)),
      tell: (result) => this.#tell(result),
    });
    this.#describe = describe;
    game.addEventListener("edit", () => this.isRunning || hasBoard(this.result) || this.clear());
  }

  start(task, form, what, details) {
    const { start, shown, generation } = game;
    return super.start(task, form, what, { ...details, start, cells: shown.cells, generation });
  }

  #tell(result) {
    const { tone, text } = this.#describe(result, this.details);
    if (!hasBoard(result)) return callout(tone, text);
    const take = button("button.small", () => this.#deliver(() => true), say("news.take"));
    const drop = button("button.small", () => this.clear(), say("news.leave"));
    return callout("note", say("news.waiting"), take, drop);
  }

  #deliver(isWelcome) {
    game.change(() => {
      const { result, details, notices } = this;
      if (!hasBoard(result) || !isWelcome()) return null;
      this.clear();
      const { board: start = details.start, goal, patch } = result;
      const view = patch && { ...details, marked: places(unpack(patch, start), start) };
      const tell = () => {
        const { tone, text } = this.#describe(result, details);
        return { tone, text: [text, ...notices.map((it) => sentence(it[language]))].join(" ") };
      };
      const isOwn = lackedBy(game.start, start) !== null;
      return { how: "replaced", start, isOwn, goal, view, tell };
    });
  }
}

const hasBoard = (result) => Boolean(result?.board ?? result?.patch);
