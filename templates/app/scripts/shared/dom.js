// Makes elements. Text only ever becomes a text node, so nothing that a user wrote is markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** `make("p.hint", {id: "x"}, "text", child)`. Attributes named `on…` are listeners. */
export function make(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return fill(element, content);
}

/** Replaces an element's children. Lists are flattened; false, null and "" are left out. */
export function fill(element, ...content) {
  element.replaceChildren(...content.flat(Infinity).filter(Boolean));
  return element;
}

export function icon(name, className = "") {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(SVG, tag));
  use.setAttribute("href", `#i-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", className);
  return fill(svg, use);
}

export function button(selector, onclick, ...content) {
  return make(selector, { type: "button", onclick }, content);
}

/** A tinted message. Its tone is "good", "bad", "unsure" or "note". */
export function callout(tone, text, ...actions) {
  return make(`div.callout.${tone}`, icon(tone), make("div.words", text), actions);
}

/** Calls `action` once the calls have paused for so many milliseconds. */
export function debounced(action, delay) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
}

/** Settles once no button and no label is being held down. */
export async function unpressed() {
  while (document.querySelector("button:active, label:active, a:active")) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export const randomSeed = () => Math.floor(Math.random() * 1_000_000);
