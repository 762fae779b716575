// The worked steps, and what can be copied or saved.

/** @import { Store } from "./store.js" */

import { el, iconButton, setHtml } from "./dom.js";
import { bytesOf } from "./numbers.js";

/**
 * A button that opens a list of things to do.
 * @param {string} word
 * @param {Record<string, string>} items the key of each one's name, by its value
 * @param {(value: string) => unknown} onchoose
 */
export function menu(word, items, onchoose) {
  const list = el("div", { class: "items", popover: "auto" });
  const button = el("button", { class: "opener", word });
  button.popoverTargetElement = list;
  for (const [value, name] of Object.entries(items)) {
    const onclick = () => {
      list.hidePopover();
      onchoose(value);
    };
    list.append(el("button", { value, word: name, onclick }));
  }
  list.addEventListener("beforetoggle", () => {
    const { right, bottom } = button.getBoundingClientRect();
    list.style.inset = `${bottom + 4}px ${document.documentElement.clientWidth - right}px auto auto`;
  });
  return el("div", { class: "menu" }, button, list);
}

/** @param {Store} store */
export function sharing(store) {
  const [dialog, title] = [el("dialog"), el("h2")];
  const close = iconButton("cross", "close", () => dialog.close());
  const header = el("header", {}, title, close);
  dialog.append(header); // from the start, so that it is translated
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

  /** Opens at once, and is filled only if it is still the same opening. @param {string} what */
  const open = async (what) => {
    const working = el("p", { class: "note" }, store.word("working"));
    const body = el("div", { class: `body ${what}`, tabindex: 0, autofocus: true }, working);
    title.textContent = store.word(what);
    dialog.replaceChildren(header, body);
    dialog.showModal();
    const { error, html, text, needs } = await store.ask({ do: "export", what });
    if (!body.isConnected) return;
    if (error) body.replaceChildren(el("p", { class: "fault" }, error.message));
    else if (html !== undefined) setHtml(body, html);
    else body.replaceChildren(...copying(text ?? "", needs));
  };

  /** @param {string} text @param {string} [needs] */
  const copying = (text, needs) => {
    const [code, said] = [el("pre", {}, text), el("span", { class: "status", role: "status" })];
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(text);
        said.textContent = store.word("copied");
      } catch {
        getSelection()?.selectAllChildren(code); // the browser wants the user's own keys, or a secure address
      }
    };
    copy();
    const row = el("div", { class: "row" }, el("button", { class: "main", onclick: copy }, store.word("copy")));
    if (needs) row.append(el("button", { onclick: () => save("points") }, store.word("needs", { file: needs })));
    row.append(said);
    return [row, code];
  };

  /** @param {string} what */
  const save = async (what) => {
    store.tell(store.word("working"));
    const { error, name = "", content = "" } = await store.ask({ do: "export", what });
    store.tell(error?.message ?? "");
    if (error) return;
    const href = URL.createObjectURL(new Blob([bytesOf(content)]));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };

  const files = { png: "png", svg: "svg", pdf: "pdf", tex: "tex", points: "points_file", model: "model_file" };
  const saver = menu("save", files, save);
  store.watch(["controls"], () => {
    const { count, model, axes } = store.controls;
    for (const item of saver.querySelectorAll(".items button")) {
      if (!(item instanceof HTMLButtonElement)) continue;
      item.disabled =
        item.value === "points" ? !count : item.value === "model" ? !model : axes.length > store.limits.dimension;
    }
  });
  const steps = el("button", { word: "steps", onclick: () => open("steps") });
  return [steps, menu("copy", { latex: "latex", python: "python", command: "command" }, open), saver, dialog];
}
