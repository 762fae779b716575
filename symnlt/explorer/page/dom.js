// Making elements. Strings become text nodes; only `setHtml` takes markup, and only Python's renderer makes that.

/** @import { Store } from "./store.js" */

/**
 * `word` is the key of the element's text, and `hint` that of its tooltip and spoken name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | ((event: any) => unknown)>} attributes
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name === "word" || name === "hint") element.dataset[name] = String(value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

const ICONS = {
  undo: "M8 5 3 10l5 5M3 10h11a6 6 0 0 1 0 12h-3",
  redo: "m16 5 5 5-5 5M21 10H10a6 6 0 0 0 0 12h3",
  hand: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  nought: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  cross: "m6 6 12 12M18 6 6 18",
  erase: "m9 20-5-5L15 4l6 6-10 10zM9 10l6 6M11 20h10",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  first: "M6 5v14M19 5l-9 7 9 7z",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  play: "m7 4 13 8-13 8z",
  pause: "M8 5v14M16 5v14",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", class: `icon ${name}`, "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} hint
 * @param {(() => unknown) | false} onclick
 */
export function iconButton(name, hint, onclick = false) {
  return el("button", { class: "square", hint, onclick }, icon(name));
}

/**
 * Buttons of which one is pressed.
 * @param {Record<string, HTMLButtonElement>} buttons
 * @param {(name: string) => void} onchoose
 */
export function segments(buttons, onchoose) {
  const choose = (/** @type {string} */ chosen) => {
    for (const [name, button] of Object.entries(buttons)) button.ariaPressed = String(name === chosen);
    onchoose(chosen);
  };
  for (const [name, button] of Object.entries(buttons)) button.addEventListener("click", () => choose(name));
  return { element: el("div", { class: "segments", role: "group" }, ...Object.values(buttons)), choose };
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * @param {Element} element
 * @param {string} html
 */
export function setHtml(element, html) {
  if (shown.get(element) !== html) element.innerHTML = html;
  shown.set(element, html);
}

/**
 * Leaves text that is right alone, since a change costs a layout and is read aloud.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 */
export function translate(root, store) {
  for (const element of root.querySelectorAll("[data-word], [data-hint]")) {
    if (!(element instanceof HTMLElement)) continue;
    const { word, hint } = element.dataset;
    if (word) element.textContent = store.word(word);
    if (hint) element.title = element.ariaLabel = store.word(hint);
  }
}
