// A slider for each weight, or for each parameter of a family with its table of cases.

/** @import { Store } from "./store.js" */
/** @import { Name, Notch } from "./types.js" */

import { el, setHtml } from "./dom.js";
import { roundUp, scattered, snapped } from "./numbers.js";

const NOTCHES = 100; // on each side of 0, as for a parameter in sliders.py
const PULL = 0.035; // the share of a slider's reach within which a stop takes the thumb
const STRETCH = 5; // how many times its reach a slider grows to show a stop

/** @param {Store} store */
export function sliders(store) {
  const [list, table] = [el("div", { class: "sliders" }), el("div", { class: "cases" })];
  const help = el("p", { class: "note", word: "stops" });
  /** @type {ReturnType<typeof slider>[]} */
  let rows = [];
  let known = "";
  store.watch(["controls", "notches", "grid"], () => {
    const { parameters, map, stamps } = store.controls;
    const key = parameters.length ? `family ${stamps.family}` : `map ${stamps.map}`;
    if (key !== known) {
      rows = (parameters.length ? parameters : map.terms).map((name, place) => slider(store, name, place));
      list.replaceChildren(...rows.map(({ element }) => element));
      known = key;
      store.draft.weights = undefined; // a slider that is gone cannot be let go
    }
    for (const row of rows) row.update();
    help.hidden = !list.querySelector(".stops i");
  });
  store.watch(["cases", "kind"], () => {
    const { html = "", kinds = [] } = store.feeds.cases ?? {};
    setHtml(table, html);
    table.querySelectorAll("tbody tr").forEach((row, place) => {
      row.ariaCurrent = String(kinds[place] === store.feeds.kind?.kind);
    });
  });
  return el("div", { class: "pane" }, list, table, help);
}

/**
 * A weight's reach: its own size, or as much as would make its term count in the window.
 * @param {Store} store
 * @param {number} place
 */
function reachOf(store, place) {
  const [grid, { weights }] = [store.fresh("grid"), store.controls];
  const nodes = (grid?.z.length ?? 0) / weights.length;
  // A few dozen nodes are enough to tell a size.
  const some = Array.from({ length: nodes && 40 }, (_, n) => Math.floor(scattered(n) * nodes));
  /** @type {(term: number, node: number) => number} */
  const z = (term, node) => grid?.z[term * nodes + node] || 0;
  const size = (/** @type {(node: number) => number} */ value) =>
    some.map((node) => Math.abs(value(node))).sort((a, b) => a - b)[28]; // not the largest, which a corner would set
  const score = size((node) => weights.reduce((sum, weight, term) => sum + weight * z(term, node), 0));
  const telling = score / size((node) => z(place, node));
  return roundUp(Math.max(1.5 * Math.abs(weights[place]), Number.isFinite(telling) ? 2 * telling : 0) || 1);
}

/**
 * @param {Store} store
 * @param {Name} name
 * @param {number} place
 */
function slider(store, name, place) {
  const isParameter = store.controls.parameters.length > 0;
  const label = el("span", { class: "name" });
  setHtml(label, name.html);
  const range = el("input", { type: "range", step: "any" });
  const typed = el("input", { type: "text", spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  const [marks, fault] = [el("div", { class: "stops" }), el("p", { class: "fault", role: "status" })];
  const element = el("div", { class: "slider" }, label, el("div", { class: "track" }, marks, range), typed, fault);
  let [reach, origin, gesture, waiting] = [0, "", "", 0];
  /** @type {Notch[]} */
  let notches = [];
  /** @type {Notch | undefined} where the thumb is held */
  let held;

  /** Every place where it can rest, from left to right. */
  const rests = () => {
    if (isParameter) return notches.filter(({ weights }) => weights);
    const plain = Array.from({ length: 2 * NOTCHES + 1 }, (_, n) =>
      snapped(((n - NOTCHES) * reach) / NOTCHES, reach / NOTCHES),
    );
    const free = plain.filter((value) => !notches.some((stop) => stop.value === value));
    const decimals = free.map((value) => ({ text: String(value), value, weights: null, kind: null }));
    return [...notches.filter(({ value }) => Math.abs(value) <= reach), ...decimals].sort((a, b) => a.value - b.value);
  };

  /** @param {Notch} notch @param {boolean} isHeld */
  const set = async (notch, isHeld) => {
    gesture ||= store.gesture();
    const own = gesture;
    [held, range.value, typed.value, fault.textContent] = [notch, String(notch.value), notch.text, ""];
    const weights = isParameter
      ? notch.weights
      : store.weights.map((old, each) => (each === place ? notch.value : old));
    store.draft.weights = weights ?? undefined;
    store.redraw();
    if (!isHeld) gesture = "";
    waiting++;
    const reply = await store.send({ do: "slide", place, text: notch.text, gesture: own, held: isHeld });
    if (--waiting || gesture) return;
    held = undefined;
    if (store.draft.weights === weights) store.draft.weights = undefined;
    fault.textContent = reply.error?.message ?? "";
    update();
    store.redraw();
  };

  range.addEventListener("input", () => {
    const value = range.valueAsNumber;
    /** @param {Notch[]} among */
    const nearest = (among) => among.sort((a, b) => Math.abs(a.value - value) - Math.abs(b.value - value))[0];
    const stop = nearest(
      rests().filter((notch) => (notch.kind || !notch.value) && Math.abs(notch.value - value) < PULL * reach),
    );
    const notch = stop ?? nearest(rests());
    if (notch && notch.text !== held?.text) set(notch, true);
    else if (notch) range.value = String(notch.value);
  });
  const letGo = () => held && gesture && set(held, false);
  for (const event of ["change", "pointerup", "pointercancel", "keyup", "blur"]) range.addEventListener(event, letGo);
  range.addEventListener("keydown", (event) => {
    const value = held?.value ?? store.controls.settings[place].value;
    const [above, below] = [
      rests().filter((each) => each.value > value),
      rests()
        .filter((each) => each.value < value)
        .reverse(),
    ];
    const toStop = (/** @type {Notch[]} */ ahead) => ahead.find(({ kind }) => kind) ?? ahead[9] ?? ahead.at(-1);
    /** @type {Record<string, Notch | undefined>} */
    const keys = {
      ArrowRight: above[0],
      ArrowUp: above[0],
      ArrowLeft: below[0],
      ArrowDown: below[0],
      PageUp: toStop(above),
      PageDown: toStop(below),
    };
    if (!(event.key in keys)) return;
    event.preventDefault();
    const notch = keys[event.key];
    if (notch) set(notch, true);
  });
  typed.addEventListener("focus", () => typed.select());
  typed.addEventListener("change", async () => {
    const { error } = await store.send({ do: "slide", place, text: typed.value.replace("≈", "") });
    fault.textContent = error?.message ?? "";
    typed.ariaInvalid = String(Boolean(error));
  });

  let [shown, marked] = ["", ""];
  const update = () => {
    const { settings, origin: source } = store.controls;
    const { value, text, exact } = settings[place];
    const fresh = store.fresh("notches")?.sliders[place];
    if (held) return;
    // While another slider moves, a parameter keeps its places but not their weights, and a weight's stops are unknown.
    notches = fresh ?? (isParameter ? notches.map((notch) => ({ ...notch, weights: notch.weights && [] })) : []);
    if (isParameter) reach = Math.max(Math.abs(value), ...notches.map((notch) => Math.abs(notch.value))) || 1;
    else {
      if (origin !== source) reach = reachOf(store, place);
      if (store.fresh("grid") && !store.controls.framing) origin = source;
      const wanted = [
        value,
        ...notches.map((stop) => stop.value).filter((at) => Math.abs(at) < STRETCH * reachOf(store, place)),
      ];
      reach = Math.max(reach, roundUp(1.05 * Math.max(...wanted.map(Math.abs)) || reach));
    }
    Object.assign(range, { min: -reach, max: reach }, { value, ariaValueText: text });
    range.ariaLabel = typed.ariaLabel = isParameter ? name.text : store.word("weight_of", { term: name.text });
    const written = exact ? text : `≈${text}`;
    if (written !== shown || !(document.activeElement === typed || typed.ariaInvalid === "true")) {
      if (written !== shown) [fault.textContent, typed.ariaInvalid] = ["", "false"];
      typed.value = typed.title = shown = written;
    }
    const stops = notches.filter((notch) => notch.kind && Math.abs(notch.value) <= reach);
    const key = JSON.stringify([reach, stops.map(({ text, kind }) => [text, kind])]);
    if (key === marked) return;
    marked = key;
    marks.replaceChildren(
      ...stops.map((stop) => {
        const style = `left: ${50 + (50 * stop.value) / reach}%`;
        const onclick = () => (stop.weights !== null || !isParameter ? set(stop, false) : undefined);
        return el("i", { style, title: `${stop.text}: ${stop.kind}`, onclick });
      }),
    );
  };
  return { element, update };
}
