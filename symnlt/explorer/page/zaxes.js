// Which directions of Z are shown, and how much of each. Every axis is a dot product with Φ.

/** @import { Store } from "./store.js" */
/** @import { Window } from "./types.js" */

import { el, segments } from "./dom.js";

/**
 * Along the axes u, the hyperplane is bias + Σ slope · u = 0.
 * @typedef {{name: string, direction: number[], slope: number, isTerm: boolean}} Axis
 * @typedef {{axes: Axis[], isSlice: boolean, key: string}} Basis
 */

const REST = "rest"; // all the other terms, each times its weight, so that the plane is still the whole hyperplane
const NONE = "none";
const TAME = 10; // terms; past Φ3, a surface is mostly the cliffs in the corners of X, where no point is

/** @param {number} n */
const subscript = (n) => String(n).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

/** @param {Store} store */
export function axisChooser(store) {
  let mode = "terms";
  let wish = { mode: "", jumps: 0 }; // the user's own choice
  let known = 0; // the stamp of the map that the choices are for
  const modes = segments(
    { terms: el("button", { word: "by_terms" }), score: el("button", { word: "by_score" }) },
    (chosen) => {
      mode = chosen;
      pickers.hidden = mode !== "terms" || places().length <= 3;
      store.redraw();
    },
  );
  modes.element.addEventListener("click", () => {
    wish = { mode, jumps: store.jumps };
  });
  const selects = ["first_axis", "second_axis", "third_axis"].map((hint) => el("select", { hint }));
  const pickers = el("div", { class: "pickers" }, ...selects);
  const places = () => store.controls.map.terms.flatMap((term, place) => (term.constant ? [] : [place]));

  for (const select of selects) {
    select.addEventListener("change", () => {
      const twin = selects.find((other) => other !== select && other.value === select.value);
      const taken = selects.map((each) => each.value);
      if (twin) twin.value = String(places().find((place) => !taken.includes(String(place))));
      store.redraw();
    });
  }

  store.watch(["controls"], () => {
    const { map, stamps } = store.controls;
    if (known === stamps.map) return;
    known = stamps.map;
    const defaults = [...places().slice(0, 2).map(String), REST];
    selects.forEach((select, axis) => {
      const options = places().map((place) => el("option", { value: place }, map.terms[place].text));
      if (axis > 0) options.unshift(el("option", { value: REST, word: "rest" }, store.word("rest")));
      if (axis > 1) options.unshift(el("option", { value: NONE, word: "no_axis" }, store.word("no_axis")));
      select.replaceChildren(...options);
      select.value = defaults[axis];
    });
    modes.choose((wish.jumps === store.jumps && wish.mode) || (map.terms.length > TAME ? "score" : "terms"));
  });

  /** @returns {Basis} */
  const basis = () => {
    const [{ terms }, { weights }, all] = [store.controls.map, store, places()];
    if (mode === "score" || !all.length) {
      const axes = [{ name: store.word("score_axis"), direction: weights, slope: 1, isTerm: false }];
      return { axes, isSlice: false, key: "score" };
    }
    const chosen =
      all.length > 3 ? selects.map(({ value }) => value).filter((value) => value !== NONE) : all.map(String);
    const others = weights.map((weight, place) =>
      all.includes(place) && !chosen.includes(String(place)) ? weight : 0,
    );
    const axes = chosen.map((value) => {
      if (value === REST) return { name: store.word("rest_axis"), direction: others, slope: 1, isTerm: false };
      const place = Number(value);
      const name = `z${subscript(all.indexOf(place) + 1)} = ${terms[place].text}`;
      return { name, direction: weights.map((_, each) => Number(each === place)), slope: weights[place], isTerm: true };
    });
    return { axes, isSlice: !chosen.includes(REST) && others.some(Boolean), key: `${known} ${chosen}` };
  };
  return { element: el("div", { class: "toolbar" }, modes.element, pickers), basis };
}

/**
 * The window around the image of X's window and the points, widened to reach a hyperplane that misses them.
 * @param {Axis[]} axes
 * @param {number} bias
 * @param {Float64Array[]} nodes their coordinates along each axis
 * @param {Float64Array[]} points
 * @returns {Window}
 */
export function windowAround(axes, bias, nodes, points) {
  const ranges = axes.map(({ isTerm, direction }, axis) => {
    const isTame = isTerm || (direction.length <= TAME && axes.length > 1);
    const lists = isTame || !points[axis].length ? [nodes[axis], points[axis]] : [points[axis]];
    const ends = lists.flatMap(span);
    return ends.length ? [Math.min(...ends), Math.max(...ends)] : [-1, 1];
  });
  let center = ranges.map(([low, high]) => (low + high) / 2);
  let half = ranges.map(([low, high], axis) => (high - low) / 2 || Math.abs(center[axis]) || 1);
  const slopes = axes.map(({ slope }, axis) => slope * half[axis]);
  const height = axes.reduce((sum, { slope }, axis) => sum + slope * center[axis], bias);
  const climb = slopes.reduce((sum, slope) => sum + Math.abs(slope), 0);
  const beyond = climb ? Math.max(0, Math.abs(height) / climb - 0.8) / 2 : 0; // in half-widths
  center = center.map((middle, axis) => middle - Math.sign(height * slopes[axis]) * beyond * half[axis]);
  half = half.map((size, axis) => size * (1 + (slopes[axis] ? beyond : 0)) * (axes.length === 3 ? 1.01 : 1.08));
  return { center, half };
}

/**
 * The least and the greatest, less a long thin tail, such as the way to a pole.
 * @param {Float64Array} values
 */
function span(values) {
  const sorted = values.filter(Number.isFinite).sort();
  if (!sorted.length) return [];
  const [least, low, high, most] = [0, 0.1, 0.9, 1].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  const room = 2 * (high - low) || Number.POSITIVE_INFINITY;
  return [Math.max(least, low - room), Math.min(most, high + room)];
}
