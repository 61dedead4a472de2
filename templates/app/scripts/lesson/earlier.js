// An earlier lesson, opened to add a pupil or to print it again. Its questions cannot be changed.

import { button, byId, callout } from "../shared/dom.js";
import { forget, upload } from "../shared/files.js";
import { Job } from "../shared/job.js";
import { say } from "../shared/words.js";

const form = byId("lesson-form");
const fields = form.elements;

/** A class list is one file, and no zip. */
export const isLesson = (files) => files.length > 1 || /\.(zip|json)$/i.test(files[0]?.name);

export class EarlierLesson extends Job {
  /** `onOpen` is called once a lesson is open and the form shows it. */
  constructor({ onOpen, onChange }) {
    super(byId("earlier-status"), {
      onDone: (lesson) => {
        showInForm(lesson);
        onOpen();
      },
      onChange: () => {
        lockQuestions(Boolean(this.result));
        onChange();
      },
      tell: ({ label, names }) => {
        const close = button("button.small", () => this.close(), say("lesson.close_earlier"));
        return callout("good", [say("lesson.earlier", { label, n: names.length }), " ", close]);
      },
    });
  }

  /** What a job needs in order to open it. Undefined if there is none. */
  get files() {
    return this.result ? { lesson: this.details.sent.map(({ key }) => key) } : undefined;
  }

  async open(files) {
    this.close();
    const sent = [];
    const asked = async () => {
      sent.push(...(await upload(files)));
      return { files: { lesson: sent.map(({ key }) => key) } };
    };
    await this.start("open-lesson", asked, "lesson.reading", { sent });
    if (!this.result) forget(sent);
  }

  close() {
    forget(this.details.sent ?? []);
    this.clear();
  }
}

function showInForm(lesson) {
  for (const box of fields.exercise) box.checked = lesson.exercises?.includes(box.value) ?? false;
  for (const name of ["answers_in_book", "large_print"]) fields[name].checked = lesson[name];
  for (const name of ["book_format", "paper"]) fields[name].value = lesson[name];
  fields.gentle.checked = lesson.track === "gentle";
  fields.variants.value = lesson.variants ?? 0;
  fields.pupils.value = lesson.names.length;
}

function lockQuestions(isLocked) {
  const { exercise, gentle, answers_in_book: inBook, variants, redeal } = fields;
  for (const field of [...exercise, gentle, inBook, variants, redeal]) field.disabled = isLocked;
}
