// The class list: pasted or dropped, and shown as the server understood it.

import { byId, callout, debounced, fill, make } from "../shared/dom.js";
import { forget, upload } from "../shared/files.js";
import { Job } from "../shared/job.js";
import { refusal } from "../shared/status.js";
import { language, say, sentence, withLanguage } from "../shared/words.js";
import { Chooser } from "./chooser.js";

const TYPING_PAUSE = 500;

const complaintOf = ({ complaint, table }) =>
  complaint && callout(table.has_question ? "unsure" : "bad", sentence(complaint[language]));

/** A file's names are put in the box. They stand as the file had them until the box is edited. */
export class Roll {
  #box = byId("lesson-form").elements.list;
  #text;
  #file;
  #chooser = new Chooser((choice) => this.#choose(choice));
  #isTyping = false;

  /** `onChange` is called when `names` may have changed. */
  constructor(onChange) {
    const changed = () => {
      this.#draw();
      onChange();
    };
    const onDone = ({ names, table }) => {
      if (names) this.#box.value = names.join("\n");
      if (names) this.#text.clear();
      if (table.has_question) this.#chooser.open();
    };
    this.#text = new Job(byId("names-status"), { onChange: changed, tell: complaintOf });
    this.#file = new Job(byId("list-status"), { onChange: changed, tell: complaintOf, onDone });
    const readSoon = debounced(() => this.#readBox(), TYPING_PAUSE);
    this.#box.addEventListener("input", () => {
      this.#isTyping = true;
      this.#dropFile();
      readSoon();
    });
    byId("open-chooser").addEventListener("click", () => this.#chooser.open());
    withLanguage(() => this.#draw());
  }

  /** Whether the list has yet to be read. */
  get isPending() {
    return this.#isTyping || this.#text.isRunning || this.#file.isRunning;
  }

  /** Empty if there is no list, and null if it has not been understood. */
  get names() {
    const { result } = this.#source;
    return result ? result.names : this.#box.value.trim() ? null : [];
  }

  /** The file stays on the server while it is the list, so that other columns can be chosen. */
  async take(files) {
    this.#dropFile();
    const sent = [];
    const form = async () => {
      if (files.length > 1) throw refusal("files.only_one");
      sent.push(...(await upload(files)));
      return { files: { list: [sent[0].key] } };
    };
    await this.#file.start("names", form, "lesson.reading", { sent });
    this.catchUp();
  }

  clear() {
    this.#box.value = "";
    this.#dropFile();
    this.#readBox();
  }

  /** Reads the box if that was missed, as when a reload or a bad file came in between. */
  catchUp() {
    const isRead = this.#file.result || (this.#text.details.text ?? "") === this.#box.value;
    if (!this.isPending && !isRead) this.#readBox();
  }

  get #source() {
    return this.#file.result ? this.#file : this.#text;
  }

  /** Reads the same list again, with more of the teacher's answers. */
  async #choose(more) {
    const job = this.#source;
    const { sent, text } = job.details;
    const choice = { ...job.details.choice, ...more };
    const list = sent ? { files: { list: [sent[0].key] } } : { text };
    await job.start("names", { ...list, ...choice }, "lesson.reading", { sent, text, choice });
    return job.result;
  }

  #dropFile() {
    forget(this.#file.details.sent ?? []);
    this.#file.clear();
  }

  #readBox() {
    const text = this.#box.value;
    this.#isTyping = false;
    if (text.trim()) this.#text.start("names", { text }, "lesson.reading", { text });
    else this.#text.clear();
  }

  #draw() {
    if (!this.isPending) {
      const [names, { result }] = [this.names ?? [], this.#source];
      byId("roll").hidden = !names.length;
      byId("open-chooser").hidden = !result;
      byId("nameless").hidden = this.#box.form.elements.pupils.disabled = this.names?.length !== 0;
      fill(
        byId("names"),
        names.map((name) => make("li", name)),
      );
      this.#chooser.show(result);
    }
    byId("roll-title").textContent = say("lesson.roll", { n: byId("names").childElementCount });
  }
}
