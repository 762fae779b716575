// Z-space: the points after Φ, the sheet that X becomes, and the hyperplane.

/** @import { Projection } from "./easel.js" */
/** @import { Store } from "./store.js" */
/** @import { Window } from "./types.js" */
/** @import { Axis } from "./zaxes.js" */

import { Camera } from "./camera.js";
import { el, setHtml, setText } from "./dom.js";
import { Easel } from "./easel.js";
import { drawLift, sheet, thread } from "./lift.js";
import { pixelsOf } from "./markers.js";
import { between, dot, numeral, positivePart, scattered, unit } from "./numbers.js";
import { ARROWS, reach, track } from "./pointers.js";
import { SQUARE, scoresOf } from "./xspace.js";
import { axisChooser, windowAround } from "./zaxes.js";

/**
 * What is drawn, in the panel's coordinates, each from −1 to 1.
 * @typedef {object} Picture
 * @property {Window} window
 * @property {string[]} names
 * @property {(u: number[]) => number} score
 * @property {(node: number) => number[]} node where a node of the grid lands
 * @property {(x: number[]) => number[]} image where any place in the plane's window lands
 * @property {number} rest the axis that is a weighted sum, or −1
 * @property {(row: number) => boolean} isAbove whether a point is on the positive side of what is drawn
 * @property {number[]} labels
 * @property {Float64Array} scores of the points
 */

const EASING = 0.3; // the share of the way to a new window that one frame goes

/** @param {Store} store */
export function zSpace(store) {
  const easel = new Easel(store, "z_keys");
  const [camera, chooser] = [new Camera(easel), axisChooser(store)];
  const [formula, note] = [el("div", { class: "formula", tabindex: -1 }), el("p", { class: "note" })];
  const header = el("header", {}, el("h2", { word: "Z-space" }), formula);
  const element = el("section", { class: "space z" }, header, easel.element, chooser.element, note);
  const windowFor = following(store);
  let faced = ""; // the plane that the camera was last turned to
  store.watch(["hypothesis"], () => setHtml(formula, store.feeds.hypothesis?.weights ?? ""));

  /** @type {(pixel: number[] | null, event?: PointerEvent) => void} */
  const hover = (pixel, event) => {
    const row = pixel ? easel.nearest(pixel, reach(event)) : undefined;
    store.pointAt(row === undefined ? null : { row });
  };
  const turn = (/** @type {number[]} */ [across, down]) => element.dataset.axes === "3" && camera.turn(across, down);
  track(
    easel.canvas,
    (pixel, event) => {
      hover(pixel, event);
      return { move: (_, step) => turn(step.map((pixels) => pixels / easel.em)), end() {} };
    },
    hover,
  );
  easel.canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    turn(arrow);
  });

  store.onFrame(() => {
    const [grid, points] = [store.fresh("grid", "map"), store.fresh("points", "map")];
    if (!grid || !points) return; // the last picture stays until the new map's numbers come
    const { controls, draft } = store;
    const { axes, isSlice, key } = chooser.basis();
    const [nodes, lifted] = [grid.z, points.z].map((z) => axes.map(({ direction }) => dot(z, direction)));
    const image = (/** @type {number[]} */ x) => nodes.map((column) => between(column, grid, x));
    if (draft.point) for (const [axis, value] of image(draft.point.x).entries()) lifted[axis][draft.point.row] = value;
    const bias = key === "score" ? 0 : constantPart(store, grid.z.length ? grid.z : points.z);
    const around = () => windowAround(axes, bias, nodes, lifted);
    const isStill = Boolean(controls.walk) && axes.every(({ isTerm }) => isTerm); // as PLA plays
    const window = windowFor(key, isStill, around);

    const scene = [key, controls.origin, controls.stamps.points].join();
    if (axes.length === 3 && scene !== faced && !controls.framing && store.fresh("grid") && !draft.point) {
      faced = scene;
      camera.face(around().half.map((half, axis) => half * axes[axis].slope));
    }
    /** @type {Picture} */
    const picture = {
      window,
      names: axes.map(({ name }) => name),
      rest: axes.findIndex(({ isTerm }) => !isTerm),
      score: linear(axes, bias, window),
      node: (node) => nodes.map((column, axis) => (column[node] - window.center[axis]) / window.half[axis]),
      image: (x) => unit(window, image(x)),
      isAbove: (row) => axes.reduce((sum, { slope }, axis) => sum + slope * lifted[axis][row], bias) > 0,
      labels: points.y,
      scores: scoresOf(store, points),
    };
    /** @type {Projection} */
    const project = axes.length === 3 ? camera.project : ([u, v = 0]) => easel.flat([u, v]);
    const plane = { center: [window.center[0], 0], half: [window.half[0], 1] }; // a number line, and its bands
    if (axes.length === 1) easel.pixels = pixelsOf([lifted[0], points.y.map(band)], plane, project, 1);
    else easel.pixels = pixelsOf(lifted, window, project, 1);

    easel.clear();
    if (axes.length === 3) drawLift(easel, camera, picture, grid, isSlice);
    else drawFlat(easel, picture, grid);
    const support = controls.model?.support.map((row) => easel.pixel(row)) ?? [];
    easel.layer({ style: "support", paths: [support] }, (same) => same);
    const row = store.ringed;
    if (row !== undefined && row < points.y.length) {
      const z = lifted.map((column) => column[row]);
      easel.pointer(easel.pixel(row), said(key, z));
    } else if (store.hover?.x && grid.window.center.length === 2) {
      easel.pointer(project(picture.image(store.hover.x)), said(key, image(store.hover.x)));
    }
    element.dataset.axes = String(axes.length);
    setText(note, isSlice ? store.word("slice") : axes.length === 3 ? store.word("turn") : "");
  });
  return element;
}

/** @type {(key: string, z: number[]) => string} */
function said(key, z) {
  const numerals = z.map((each) => numeral(each, 3)).join(", ");
  return `${key === "score" ? "s" : "z"} ≈ ${z.length > 1 ? `(${numerals})` : numerals}`;
}

/**
 * What the constant term adds to every score.
 * @param {Store} store
 * @param {Float64Array} z Φ of some points
 */
function constantPart(store, z) {
  const { terms } = store.controls.map;
  const place = terms.findIndex(({ constant }) => constant);
  return place < 0 ? 0 : store.weights[place] * (z[(place * z.length) / terms.length] ?? 1);
}

/** @type {(axes: Axis[], bias: number, window: Window) => Picture["score"]} */
function linear(axes, bias, { center, half }) {
  return (u) => axes.reduce((sum, { slope }, axis) => sum + slope * (center[axis] + half[axis] * u[axis]), bias);
}

/**
 * The window holds still during a drag, so that it is the hyperplane that moves, and then glides to its new place.
 * @param {Store} store
 */
function following(store) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let [key, stamps] = ["", ""];
  /** @type {Window} */
  let shown;
  /** @type {Window} */
  let goal;
  /** @type {(basis: string, isStill: boolean, around: () => Window) => Window} */
  return (basis, isStill, around) => {
    const { grid, points, controls } = store.feeds;
    const now = JSON.stringify([basis, grid?.stamps, points?.stamps, isStill || controls?.stamps.boundary]);
    if (basis !== key || (now !== stamps && !store.draft.weights && !store.draft.point))
      [goal, stamps] = [around(), now];
    const gaps =
      basis === key ? [...unit(shown, goal.center), ...goal.half.map((h, axis) => h / shown.half[axis] - 1)] : [];
    const gap = Math.max(0, ...gaps.map(Math.abs));
    key = basis;
    if (isCalm || !(gap > 0.005 && gap < 20)) shown = goal;
    else {
      /** @type {(from: number[], to: number[]) => number[]} */
      const toward = (from, to) => from.map((value, axis) => value + EASING * (to[axis] - value));
      shown = { center: toward(shown.center, goal.center), half: toward(shown.half, goal.half) };
      store.redraw();
    }
    return shown;
  };
}

/**
 * On a number line, each label has a band, and each point a height in it that only keeps it clear of the others.
 * @type {(label: number, row: number) => number}
 */
function band(label, row) {
  return 0.5 * label + 0.7 * (scattered(row) - 0.5);
}

/**
 * A number line with its threshold, or a plane with its line.
 * @param {Easel} easel
 * @param {Picture} picture
 * @param {{window: Window, side: number}} grid
 */
function drawFlat(easel, { window, names, rest, score, node, labels, scores }, grid) {
  const { store } = easel;
  const level = (/** @type {number} */ value) => positivePart(SQUARE, (corner) => score(corner) - value);
  easel.inBox(() => {
    easel.layer({ style: "minus", paths: [SQUARE] }, easel.flat);
    easel.layer({ style: "plus", paths: [level(0).kept] }, easel.flat);
    if (names.length === 2 && grid.window.center.length === 2) {
      const key = JSON.stringify([window, names, store.feeds.grid?.stamps, rest < 0 || store.weights]);
      easel.veil(key, () => sheet(grid, node).flatMap(triangles)); // where no x in view lands
    } else if (names.length === 2) easel.layer({ style: "graph", paths: thread(grid, node) }, easel.flat);
    if (store.controls.model?.margin)
      easel.layer({ style: "margin", paths: [level(1).cuts, level(-1).cuts] }, easel.flat);
    easel.layer({ style: "boundary", paths: [level(0).cuts] }, easel.flat);
  });
  easel.axes(window, names);
  easel.markers.draw(labels, scores);
}

/**
 * A cell as two triangles that run the same way round, so that where the sheet folds they add and do not cancel.
 * @param {number[][]} cell
 */
function triangles([a, b, c, d]) {
  return [b, d].map((e) => ((e[0] - a[0]) * (c[1] - a[1]) > (e[1] - a[1]) * (c[0] - a[0]) ? [a, e, c] : [a, c, e]));
}
