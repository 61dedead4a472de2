// The page's language, and its phrases from wording/LANG/app/.

import { recall, remember } from "./memory.js";
import { facts } from "./server.js";

export const LANGUAGES = Object.keys(facts.wording);

const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];
const BEGINS_WITH_A_NAME = /^[^:]*\.\w+:|^[^:,;]*\.(xlsx?|ods|zip)\b|^\S*[!:_/]|^sheetlife/;
const listeners = [];
const wishes = [
  recall("language"),
  new URLSearchParams(location.search).get("lang"),
  ...navigator.languages.map((tag) => tag.split("-")[0]),
];

export let language = wishes.find((wish) => LANGUAGES.includes(wish)) ?? "en";

/** A phrase. `{n}` is a value, and `{n:cell|cells}` the word that goes with that number. */
export function say(key, values = {}, lang = language) {
  const phrase = key.split(".").reduce((table, name) => table[name], facts.wording[lang]);
  return phrase.replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, forms) => {
    const value = values[name];
    if (!forms) return typeof value === "number" ? value.toLocaleString(lang) : value;
    const words = forms.split("|");
    const rules = new Intl.PluralRules(lang);
    const own = PLURAL_FORMS.filter((it) => rules.resolvedOptions().pluralCategories.includes(it));
    return words[own.indexOf(rules.select(value))] ?? words.at(-1);
  });
}

/** A phrase in the shape that the server's texts have: one for each language. */
export function inEveryLanguage(key, values) {
  return Object.fromEntries(LANGUAGES.map((lang) => [lang, say(key, values, lang)]));
}

export const capitalised = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** One of the server's messages as a sentence. A file or a range at its start stays as it is. */
export function sentence(text) {
  const opened = BEGINS_WITH_A_NAME.test(text) ? text : capitalised(text);
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

/** Calls `draw` now, and again whenever the language changes. */
export function withLanguage(draw) {
  listeners.push(draw);
  draw();
}

export function setLanguage(lang) {
  language = lang;
  remember("language", lang);
  listeners.forEach((draw) => draw());
}

export function label(element, text) {
  element.setAttribute("aria-label", text);
  if (element.matches("button, input, select")) element.title = text;
}

withLanguage(() => {
  const all = (attribute) => document.querySelectorAll(`[${attribute}]`);
  document.documentElement.lang = language;
  all("data-say").forEach((it) => (it.textContent = say(it.dataset.say)));
  all("data-label").forEach((it) => label(it, say(it.dataset.label)));
  all("data-example").forEach((it) => (it.placeholder = say(it.dataset.example)));
});
