// The line above the board. After each change it says what was lost, and which settings changed
// unasked. It learns both by comparing the states, so no action can forget to tell.

import { living, unpack } from "../shared/cells.js";
import { byId, callout } from "../shared/dom.js";
import { Status } from "../shared/status.js";
import { language, say } from "../shared/words.js";
import { game } from "./game.js";

export const news = new Status(byId("news"));

/** Some of `rows`, `cols`, `edges` and `rule` in words, such as "26 rows and dead edges". */
export function inWords(settings) {
  const phrase = (name) => say(`news.${name === "edges" ? settings.edges : name}`, settings);
  return new Intl.ListFormat(language).format(Object.keys(settings).map(phrase));
}

/** Those of these settings that the board does not have. */
export function lackedBy(board, settings) {
  const names = ["rows", "cols", "edges", "rule"];
  const lacked = names.filter((name) => settings[name] && settings[name] !== board[name]);
  return lacked.length ? Object.fromEntries(lacked.map((name) => [name, settings[name]])) : null;
}

const population = (board) => living(board).length;
const hidden = ({ start, whole }) => (whole ? population(whole) - population(start) : 0);

function erased(before, after) {
  const cells = unpack(after.cells, after);
  return unpack(before.cells, before).filter((alive, i) => alive && !cells[i]).length;
}

/** The keys of the phrases that tell what a change cost, each with its number. */
function costs({ how, before = game.state, generation }) {
  const { state } = game;
  if (state === before || how === "adjusted") return { "news.hidden": hidden(state) };
  if (how === "replaced") return { "news.replaced": population(before.whole ?? before.start) };
  const own = generation
    ? { "news.restarted": generation }
    : { "news.erased": erased(before.start, state.start) };
  return { ...own, "news.dropped": hidden(before) };
}

function report(change) {
  const { before = game.state, asked = {}, tell = () => ({}) } = change;
  const { start, wished } = game.state;
  // A rule that was asked for may come back in another spelling.
  const expected = { ...before.start, ...asked, rule: (asked.rule ? start : before.start).rule };
  const changed = lackedBy(expected, start);
  const isRoundedUp = changed?.rows > (asked.rows ?? wished.rows);
  const lost = Object.entries(costs(change)).filter(([, n]) => n);
  news.show(() => {
    const { tone = "note", text, action } = tell();
    const sentences = [
      text,
      isRoundedUp && say("news.even"),
      changed && say("news.changed", { settings: inWords(changed) }),
      ...lost.map(([key, n]) => say(key, { n })),
    ].filter(Boolean);
    return sentences.length > 0 && callout(tone, sentences.join(" "), action);
  });
}

game.addEventListener("edit", ({ detail }) => report(detail));
report({});
