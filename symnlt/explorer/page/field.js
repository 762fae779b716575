// A text field that is read as it is typed, with a fault marked where it stands.

/** @import { Edit, Store } from "./store.js" */
/** @import { Refusal } from "./types.js" */

import { el } from "./dom.js";

const PAUSE = 1000; // milliseconds between keys, after which typing is a new step to undo

/**
 * @param {Store} store
 * @param {string} hint
 * @param {(text: string) => Edit} edit
 */
export function field(store, hint, edit) {
  const input = el("textarea", { hint, rows: 1, spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  const mirror = el("div", { class: "mirror", "aria-hidden": "true" }); // behind it, with the same text
  const message = el("p", { class: "fault", role: "status" });
  let [gesture, typedAt, waiting, known] = ["", 0, 0, ""];

  /** @param {Refusal} [error] */
  const mark = (error) => {
    const letters = [...input.value]; // Python counts a letter outside the basic plane as one
    const [start, end] = error?.span && error.text === input.value ? error.span : [0, error ? letters.length : 0];
    const [before, within, after] = [letters.slice(0, start), letters.slice(start, end), letters.slice(end)];
    mirror.replaceChildren(before.join(""), el("mark", { hidden: !error }, within.join("")), `${after.join("")} `);
    input.ariaInvalid = String(Boolean(error));
    message.textContent = error?.message ?? "";
  };

  const read = async () => {
    if (Date.now() - typedAt > PAUSE) gesture = store.gesture();
    typedAt = Date.now();
    const { textContent } = message;
    mark();
    message.textContent = textContent; // until there is news, so that it does not flicker
    waiting++;
    const reply = await store.send({ ...edit(input.value), gesture });
    if (--waiting === 0) mark(input.value.trim() ? reply.error : undefined);
  };
  input.addEventListener("input", (event) => (event instanceof InputEvent && event.isComposing ? mark() : read()));
  input.addEventListener("compositionend", read);
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && event.preventDefault());

  return {
    element: el("div", { class: "field" }, el("div", { class: "entry" }, el("div", {}, mirror, input)), message),
    input,
    read,
    /**
     * Python's text, which replaces the user's only when the state has changed by other means than this typing.
     * @param {string} text
     * @param {number} stamp
     */
    show(text, stamp) {
      const isNews = known !== `${store.jumps} ${stamp} ${text}`;
      known = `${store.jumps} ${stamp} ${text}`;
      if (!isNews || waiting || (document.activeElement === input && input.ariaInvalid === "true")) return;
      if (input.value !== text) input.value = text;
      mark();
    },
  };
}
