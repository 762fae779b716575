// Z-space: the points after Φ, the sheet that X becomes, and the hyperplane.

/** @import { Projection } from "./easel.js" */
/** @import { Store } from "./store.js" */
/** @import { Window } from "./types.js" */
/** @import { Axis } from "./zaxes.js" */

import { Camera } from "./camera.js";
import { el, setHtml, setText } from "./dom.js";
import { Easel } from "./easel.js";
import { drawLift, sheet, thread } from "./lift.js";
import { between, clamp, dot, numeral, positivePart, unit } from "./numbers.js";
import { ARROWS, reach, track } from "./pointers.js";
import { SQUARE } from "./xspace.js";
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
 * @property {number[][]} points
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
    store.hover = row === undefined ? null : { row };
    store.redraw();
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
    const { axes, isSlice, key } = chooser.basis();
    const [nodes, lifted] = [grid.z, points.z].map((z) => axes.map(({ direction }) => dot(z, direction)));
    const scores = dot(points.z, store.weights);
    const bias = key === "score" ? 0 : constantPart(store, grid.z.length ? grid.z : points.z);
    const scene = [key, store.controls.origin, store.controls.stamps.points].join();
    const isStill = Boolean(store.controls.walk) && axes.every(({ isTerm }) => isTerm); // as PLA plays
    const window = windowFor(key, isStill, () => windowAround(axes, bias, nodes, lifted));
    if (axes.length === 3 && !store.controls.framing && store.fresh("grid") && !store.draft.point && faced !== scene) {
      faced = scene;
      const { half } = windowAround(axes, bias, nodes, lifted);
      camera.face(axes.map(({ slope }, axis) => slope * half[axis]));
    }
    const [at, atImage] = [
      (/** @type {Float64Array[]} */ columns, /** @type {number} */ row) => columns.map((column) => column[row]),
      (/** @type {number[]} */ x) => nodes.map((column) => between(column, grid, x)),
    ];
    const where = (/** @type {number} */ row) =>
      store.draft.point?.row === row ? atImage(store.draft.point.x) : at(lifted, row);
    /** @type {Picture} */
    const picture = {
      window,
      names: axes.map(({ name }) => name),
      score: linear(axes, bias, window),
      node: (node) => unit(window, at(nodes, node)),
      image: (x) => unit(window, atImage(x)),
      rest: axes.findIndex(({ isTerm }) => !isTerm),
      points: points.y.map((_, row) => unit(window, where(row))),
      labels: points.y,
      scores,
    };
    if (store.draft.point) scores[store.draft.point.row] = points.y[store.draft.point.row]; // not known yet

    /** @type {Projection} */
    const project = axes.length === 3 ? camera.project : ([u, v = 0]) => easel.flat([clamp(u, -1, 1), clamp(v, -1, 1)]);
    easel.pixels = new Float32Array(2 * points.y.length);
    picture.points.forEach((u, row) => {
      const shown = axes.length === 1 ? [u[0], band(row, points.y[row])] : u.map((each) => clamp(each, -1, 1));
      easel.pixels.set(project(shown), 2 * row);
    });
    easel.clear();
    if (axes.length === 3) drawLift(easel, camera, picture, grid, isSlice);
    else drawFlat(easel, picture, grid);
    const support = store.controls.model?.support.map((row) => [easel.pixels[2 * row], easel.pixels[2 * row + 1]]);
    easel.layer({ style: "support", paths: [support ?? []] }, (pixel) => pixel);

    const row = store.hover ? store.hover.row : store.controls.walk?.next;
    const said = (/** @type {number[]} */ z) =>
      `${key === "score" ? "s" : "z"} ≈ ${z.length > 1 ? `(${z.map((each) => numeral(each, 3)).join(", ")})` : numeral(z[0], 3)}`;
    if (typeof row === "number" && row < points.y.length) {
      easel.pointer([easel.pixels[2 * row], easel.pixels[2 * row + 1]], said(where(row)));
    } else if (store.hover?.x) easel.pointer(project(picture.image(store.hover.x)), said(atImage(store.hover.x)));
    element.dataset.axes = String(axes.length);
    setText(note, isSlice ? store.word("slice") : axes.length === 3 ? store.word("turn") : "");
  });
  return element;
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
 * @type {(row: number, label: number) => number}
 */
function band(row, label) {
  return 0.5 * label + 0.7 * (((row * 0.618034) % 1) - 0.5); // the golden ratio spreads them evenly
}

/**
 * A number line with its threshold, or a plane with its line.
 * @param {Easel} easel
 * @param {Picture} picture
 * @param {{window: Window, side: number}} grid
 */
function drawFlat(easel, { window, names, score, node, labels, scores }, grid) {
  const { store } = easel;
  const level = (/** @type {number} */ value) =>
    positivePart(
      SQUARE,
      SQUARE.map((corner) => score(corner) - value),
    );
  easel.inBox(() => {
    const regions = () => {
      easel.layer({ style: "minus", paths: [SQUARE] }, easel.flat);
      easel.layer({ style: "plus", paths: [level(0).kept] }, easel.flat);
    };
    regions();
    if (names.length === 2 && grid.window.center.length === 2) {
      easel.fill([SQUARE], easel.flat, "#fffa"); // pale where no x in view lands
      easel.within(sheet(grid, node).flatMap(triangles), regions);
    } else if (names.length === 2) easel.layer({ style: "graph", paths: thread(grid, node) }, easel.flat);
    if (store.controls.model?.margin)
      easel.layer({ style: "margin", paths: [level(1).cuts, level(-1).cuts] }, easel.flat);
    easel.layer({ style: "boundary", paths: [level(0).cuts] }, easel.flat);
  });
  easel.axes(window, names);
  easel.points(labels, scores);
}

/**
 * A cell as two triangles that run the same way round, so that where the sheet folds they add and do not cancel.
 * @param {number[][]} cell
 */
function triangles([a, b, c, d]) {
  return [b, d].map((e) => ((e[0] - a[0]) * (c[1] - a[1]) > (e[1] - a[1]) * (c[0] - a[0]) ? [a, e, c] : [a, c, e]));
}
