// The place beside a control where its progress, its result or its error is told.

import { button, callout, fill, make } from "./dom.js";
import { Refusal } from "./server.js";
import { inEveryLanguage, language, say, sentence, withLanguage } from "./words.js";

export class Status {
  #element;
  #draw = () => null;
  #bar = make("progress");

  constructor(element) {
    this.#element = element;
    withLanguage(() => fill(element, this.#draw()));
  }

  /** Shows what `draw` gives, and asks it again when the language changes. */
  show(draw) {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#draw = draw;
    fill(this.#element, draw());
    if (hadFocus) this.#keepFocusNear();
  }

  clear() {
    this.show(() => null);
  }

  /** `what` is the key of a phrase. */
  busy(what, cancel) {
    this.#bar.removeAttribute("value");
    this.show(() => {
      this.#bar.setAttribute("aria-label", say(what));
      const stop = cancel && button("button.small", cancel, say("frame.cancel"));
      return make("div.busy", make("span", say(what)), this.#bar, stop);
    });
    this.reveal();
  }

  advance(done, total) {
    if (done > 0 && total > 0) this.#bar.value = done / total;
  }

  fail(error) {
    const words = wordsOf(error);
    this.show(() => callout("bad", words()));
    this.reveal();
  }

  /** Scrolls to it, if it came of a button that the user has just pressed close by. */
  reveal() {
    if (this.#element.parentElement.contains(document.activeElement)) {
      this.#element.scrollIntoView({ block: "nearest" });
    }
  }

  /** Whether a form's fields hold what they should. If not, says what is wrong with the first. */
  accepts(form) {
    const fields = [...form.querySelectorAll("input")];
    const wrong = fields.find((field) => !field.disabled && !field.validity.valid);
    fields.forEach((field) => (field.ariaInvalid = field === wrong ? "true" : null));
    if (wrong) this.show(() => callout("bad", complaint(wrong)));
    return !wrong;
  }

  /** A pressed Cancel button goes away, and must not take the keyboard's place with it. */
  #keepFocusNear() {
    this.#element.parentElement.tabIndex = -1;
    this.#element.parentElement.focus({ preventScroll: true });
  }
}

export const refusal = (key, values) => new Refusal(inEveryLanguage(key, values));

/** A function that words a refusal in the page's language. Any other error is thrown again. */
export function wordsOf(error) {
  if (!(error instanceof Refusal)) throw error;
  return () => sentence(error.texts[language]);
}

/** What a field that is not valid should hold. */
export function complaint(field) {
  const name = field.labels[0]?.textContent ?? field.ariaLabel;
  const key = field.type === "number" ? "frame.out_of_range" : "frame.required";
  return say(key, { name, least: Number(field.min), most: Number(field.max) });
}
