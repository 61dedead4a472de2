// A long job on the server, followed until it ends, and taken up again after a reload.

import { callout, make } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Refusal, discard, post, request } from "./server.js";
import { Status } from "./status.js";
import { language, sentence } from "./words.js";

const POLL = 150;

/** Holds one job at a time: starting another stops the last, and deletes what it made. */
export class Job {
  /** What the page noted when it started the job. */
  details = {};
  result = null;
  /** What the job remarked on its way, each by language. */
  notices = [];
  isRunning = false;
  #key = null;
  #turn = 0;

  /**
   * `onDone(result)` is called once for a job, and not again after a reload. `onChange()` is
   * called whenever `result` or `isRunning` changes. `tell(result)` gives what the status shows.
   */
  constructor(element, { onDone = () => {}, onChange = () => {}, tell = () => null }) {
    Object.assign(this, { name: element.id, status: new Status(element), onDone, onChange, tell });
    const kept = recall(this.name);
    if (kept) queueMicrotask(() => this.#run(kept.what, kept.details, () => kept));
  }

  /** `what` is the key of the phrase to show meanwhile. `form` may be a function that uploads. */
  start(task, form, what, details = {}) {
    return this.#run(what, details, async () => {
      const turn = this.#turn;
      const asked = typeof form === "function" ? await form() : form;
      return turn === this.#turn ? post(`tasks/${task}`, asked) : {};
    });
  }

  /** Stops the job if it is running, and forgets it. */
  clear() {
    if (this.#key) discard(`jobs/${this.#key}`);
    this.#turn += 1;
    this.#key = null;
    this.details = {};
    remember(this.name, null);
    this.status.clear();
    this.#become(false, null);
  }

  fail(error) {
    this.clear();
    this.status.fail(error);
  }

  address(file) {
    return `api/jobs/${this.#key}/${file}`;
  }

  download(file, name) {
    make("a", { href: this.address(file), download: name }).click();
  }

  async #run(what, details, begin) {
    if (this.#key) discard(`jobs/${this.#key}`);
    const turn = ++this.#turn;
    this.#key = null;
    this.details = details;
    remember(this.name, null);
    this.status.busy(what, () => this.clear());
    this.#become(true, null);
    try {
      const { key, isDelivered } = await begin();
      if (turn !== this.#turn) return key && discard(`jobs/${key}`);
      this.#key = key;
      remember(this.name, { key, what, details, isDelivered });
      const job = await this.#follow(key, turn);
      if (!job) return;
      if (job.state === "failed") throw new Refusal(job.error);
      remember(this.name, { key, what, details, isDelivered: true });
      this.#finish(job, isDelivered);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#become(false, null);
      this.status.fail(error);
    }
  }

  /** The job once it has ended, or null if another has taken its place. */
  async #follow(key, turn) {
    for (;;) {
      const job = await request("GET", `jobs/${key}`);
      if (turn !== this.#turn) return null;
      if (job.state !== "running") return job;
      this.status.advance(job.done, job.total);
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  #finish({ result, notices }, isDelivered) {
    this.notices = notices;
    if (!isDelivered) this.onDone(result);
    const told = () => notices.map((texts) => callout("note", sentence(texts[language])));
    this.status.show(() => [this.tell(result), told()]);
    this.#become(false, result);
    this.status.reveal();
  }

  #become(isRunning, result) {
    Object.assign(this, { isRunning, result });
    this.onChange();
  }
}
