// The page as a whole: the equation and its verdict above, X beside Z, and the controls at the side.

/** @import { Store } from "./store.js" */

import { data } from "./data.js";
import { el, iconButton, segments, setHtml, setText, translate } from "./dom.js";
import { field } from "./field.js";
import { learning } from "./learning.js";
import { mapping } from "./mapping.js";
import { menu, sharing } from "./sharing.js";
import { sliders } from "./sliders.js";
import { xSpace } from "./xspace.js";
import { zSpace } from "./zspace.js";

const NOTICE = 8000; // milliseconds for which a notice stays
const LESSONS = {
  circle: "lesson_circle",
  ellipse: "lesson_ellipse",
  family: "lesson_family",
  pla: "lesson_pla",
  xor: "lesson_xor",
  overfit: "lesson_overfit",
};

/**
 * @param {HTMLElement} parent
 * @param {Store} store
 * @param {boolean} isAlone whether the page has a tab to itself
 */
export function mount(parent, store, isAlone) {
  const equation = field(store, "equation", (text) => ({ do: "equation", text }));
  const [undo, redo] = /** @type {const} */ (["undo", "redo"]).map((name) =>
    iconButton(name, name, () => store.act({ do: name })),
  );
  const onclick = () => store.act({ do: "lang", lang: store.feeds.words?.lang === "en" ? "zh" : "en" });
  const actions = el(
    "div",
    { class: "row actions" },
    el("div", { class: "segments" }, undo, redo),
    menu("lessons", LESSONS, (name) => store.act({ do: "example", name })),
    ...sharing(store),
    el("button", { word: "other_language", onclick }),
  );

  const source = data(store);
  const panes = { weights: sliders(store), learn: el("div", { class: "pane" }, source.element, learning(store)) };
  const names = { weights: el("button"), learn: el("button", { word: "learn" }) };
  const tabs = segments(names, (chosen) => {
    for (const [name, pane] of Object.entries(panes)) pane.hidden = name !== chosen;
  });
  tabs.choose("weights");
  const side = el("aside", {}, mapping(store), el("div", { class: "tabs" }, tabs.element, panes.weights, panes.learn));
  const top = el("header", { class: "top" }, equation.element, actions);
  const page = el(
    "div",
    { class: "page" },
    top,
    verdict(store),
    xSpace(store, isAlone),
    zSpace(store),
    side,
    notices(store),
  );
  // The attribute keeps JupyterLab from taking the page's keys for its own commands.
  const root = el("div", { class: isAlone ? "symnlt alone" : "symnlt", "data-lm-suppress-shortcuts": "true" }, page);
  parent.append(root);

  let [wasLearning, origin] = [false, ""];
  store.watch(["controls"], () => {
    const { controls } = store;
    equation.show(controls.equation, controls.stamps.boundary);
    [undo.disabled, redo.disabled] = [!controls.undo, !controls.redo];
    setText(names.weights, store.word(controls.parameters.length ? "parameters" : "weights"));
    if (controls.learning && !wasLearning) tabs.choose("learn");
    else if (!controls.learning && origin !== controls.origin) tabs.choose("weights"); // an equation was typed
    [wasLearning, origin] = [controls.learning, controls.origin];
  });
  store.watch([], () => {
    root.lang = store.feeds.words?.lang ?? "en";
    for (const style of ["nought", "cross", "plus"]) root.style.setProperty(`--${style}`, store.colour(style));
    translate(root, store);
    root.classList.add("ready");
  });

  (isAlone ? document.body : root).addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text], dialog *");
    if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    store.act({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
  });
  root.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  root.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    tabs.choose("learn");
    source.load(event.dataTransfer.files[0], false);
  });
}

/**
 * The kind and the errors. One that is out of date fades until the new one comes.
 * @param {Store} store
 */
function verdict(store) {
  const kind = el("p", { class: "kind", role: "status" });
  const rates = /** @type {const} */ (["ein", "eout"]).map((name) => {
    const [value, count] = [el("b"), el("small")];
    const element = el("p", { class: `rate ${name}` }, el("i", {}, "E"), el("sub", {}, name.slice(1)), value, count);
    return { name, element, value, count };
  });
  store.watch(["kind", "controls"], () => {
    setHtml(kind, store.feeds.kind?.html ?? "");
    kind.ariaBusy = String(!store.fresh("kind"));
  });
  store.watch(["errors", "controls"], () => {
    for (const { name, element, value, count } of rates) {
      const found = store.feeds.errors?.[name];
      element.hidden = !found;
      element.ariaBusy = String(!store.fresh("errors"));
      if (!found) continue;
      const isExact = (1000 * found.wrong) % found.of === 0;
      setText(value, ` ${isExact ? "=" : "≈"} ${found.share.toFixed(3)}`);
      setText(count, ` ${found.wrong}/${found.of}`);
    }
  });
  return el("div", { class: "verdict" }, kind, ...rates.map(({ element }) => element));
}

/** @param {Store} store */
function notices(store) {
  const element = el("p", { class: "notice", role: "alert", onclick: () => store.tell("") });
  let timer = 0;
  store.watch(["notice", "link"], () => {
    setText(element, store.isConnected ? store.notice : store.word("offline"));
    clearTimeout(timer);
    if (store.notice) timer = setTimeout(() => store.tell(""), NOTICE);
  });
  return element;
}
