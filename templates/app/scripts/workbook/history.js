// The states that Undo and Redo move between. A state is never changed, only followed by another.

/** Characters of JSON, each way from the present: a tab's storage holds about five million. */
const STORED = 1_000_000;

export class History {
  constructor({ past = [], present, future = [] }) {
    Object.assign(this, { past, present, future });
  }

  push(state) {
    this.past.push(this.present);
    Object.assign(this, { present: state, future: [] });
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /** What outlasts a reload: all of it, unless the boards are huge. */
  toJSON() {
    return { past: nearest(this.past), present: this.present, future: nearest(this.future) };
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.present);
    this.present = from.pop();
  }
}

function nearest(states) {
  let room = STORED;
  return states.slice(1 + states.findLastIndex((it) => (room -= JSON.stringify(it).length) < 0));
}
