// One workbook's verdict, with the cells of each fault drawn on its board.

import { living } from "../shared/cells.js";
import { byId, callout, fill, icon, make } from "../shared/dom.js";
import { acceptFiles, startOnFile } from "../shared/files.js";
import { Job } from "../shared/job.js";
import { still } from "../shared/picture.js";
import { refusal } from "../shared/status.js";
import { language, say, sentence, withLanguage } from "../shared/words.js";

const TONES = { correct: "good", faults: "bad", unchecked: "unsure" };
const BOARD_SIZE = { width: 540, height: 290, largest: 22 };

const job = new Job(byId("one-status"), { onChange: draw });

/** The key to a picture's colours. */
export function legend(...names) {
  return make(
    "p.legend",
    names.map((name) => make(`span.${name}`, say(`check.legend.${name}`))),
  );
}

function placeOf({ sheet, cell }) {
  return [sheet && say("check.sheet", { sheet }), cell].filter(Boolean).join(", ");
}

function drawing(board, faults, fault) {
  const faulty = fault?.positions ?? [];
  const neighbours = faults.filter((other) => other !== fault && other.sheet === fault?.sheet);
  const others = neighbours.flatMap(({ positions }) => positions);
  // Only the start is known as the book has it, so on a later sheet the faults stand alone.
  const alive = !fault || fault.is_on_start ? living(board) : [];
  const caption = fault ? placeOf(fault) : say("check.start");
  const description = say(fault ? "check.picture" : "check.start", { n: faulty.length });
  const layers = [
    ["other-faulty", others],
    ["alive", alive],
    ["faulty", faulty],
  ];
  const keys = layers
    .filter(([, places]) => places.length)
    .map(([name]) => name)
    .reverse();
  const picture = still(board, layers, { ...BOARD_SIZE, description });
  return [
    make("figcaption", caption),
    picture,
    legend(...keys, ...(board.frame ? ["border"] : [])),
  ];
}

function findings(report, board) {
  const figure = make("figure.board");
  const first = report.faults.find((fault) => fault.positions.length);
  const items = report.faults.map((fault) => {
    const tone = fault.is_doubt ? "unsure" : "bad";
    const words = [make("b", placeOf(fault)), make("span", sentence(fault.message))];
    if (!board || !fault.positions.length) return make(`div.finding.${tone}`, icon(tone), words);
    const onchange = () => fill(figure, drawing(board, report.faults, fault));
    const choice = make("input", { type: "radio", name: "fault", onchange });
    choice.checked = fault === first;
    return make(`label.finding.${tone}`, choice, words);
  });
  const found = [report.checked, ...report.found]
    .filter(Boolean)
    .map((line) => make("li", sentence(line)));
  const list = make(
    "div.stack",
    items.length && [make("h3", say("check.findings")), items],
    found.length && [make("h3", say("check.found")), make("ul.plain", found)],
    report.notes.map((note) => callout("note", sentence(note))),
  );
  return make("div.findings", list, board && fill(figure, drawing(board, report.faults, first)));
}

function draw() {
  byId("one-drop").classList.toggle("slim", Boolean(job.result));
  if (!job.result) return fill(byId("report"));
  const { verdict, plays, board, pupil } = job.result;
  const report = job.result.words[language];
  let meaning = verdict;
  if (verdict === "faults" && report.faults.length === 1) meaning = "one_fault";
  if (verdict === "faults" && !job.result.has_game) meaning = "no_game";
  if (verdict === "faults" && plays) meaning = "plays";
  const heading = make(
    `div.verdict.${TONES[verdict]}`,
    icon(TONES[verdict], "badge"),
    make(
      "div",
      make("h2", say(`check.verdicts.${verdict}`)),
      make("p", say(`check.meanings.${meaning}`)),
    ),
    make("p.file", job.details.file, pupil && make("small", pupil)),
  );
  fill(
    byId("report"),
    make("div.card.report", { role: "status" }, heading, findings(report, board)),
  );
}

acceptFiles(byId("one-drop"), (files) => {
  if (files.length > 1) job.fail(refusal("check.several"));
  else startOnFile(job, "check", "book", files, "check.busy");
});
withLanguage(draw);
