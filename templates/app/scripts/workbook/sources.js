// Where a drawing comes from, besides the hand and the library: a word, chance, or a file.

import { byId, randomSeed } from "../shared/dom.js";
import { acceptFiles, startOnFile } from "../shared/files.js";
import { facts } from "../shared/server.js";
import { say } from "../shared/words.js";
import { game } from "./game.js";
import { BoardJob, dialogForm, onPress } from "./tools.js";

const word = dialogForm("word", ({ text }) => game.replace("word", { text: text.value }));
word.text.maxLength = facts.limits.word;

onPress("soup", () => game.replace("soup", { seed: randomSeed() }));

const opening = new BoardJob(byId("opening-status"), (_, { file }) => ({
  tone: "good",
  text: say("workbook.opened", { file }),
}));

acceptFiles(byId("stage"), async (files) => {
  await game.settled;
  startOnFile(opening, "open-pattern", "pattern", files, "workbook.opening", { board: game.start });
});
