// X-space: symnlt's own curve when that is up to date, and until then a preview from the grid.

/** @import { Projection } from "./easel.js" */
/** @import { Store } from "./store.js" */
/** @import { Panel, Window } from "./types.js" */

import { Camera } from "./camera.js";
import { el, setHtml, setText } from "./dom.js";
import { Easel } from "./easel.js";
import { handling } from "./handling.js";
import { pixelsOf } from "./markers.js";
import { contour, dot, numeral, place, unit } from "./numbers.js";

// biome-ignore format: its corners
export const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/** @type {WeakMap<number[], ReturnType<typeof contour> & {grid: object}>} by the weights, since Z asks too */
const contours = new WeakMap();

/**
 * The boundary in the plane as layers, and the window that they are in. `isExact` is false for a preview.
 * @param {Store} store
 * @returns {Panel & {isExact: boolean} | undefined}
 */
export function outline(store) {
  const exact = store.fresh("curve", "boundary")?.panel;
  if (exact && !store.draft.weights) return { ...exact, isExact: true };
  const grid = store.fresh("grid", "map");
  if (grid?.window.center.length !== 2) return undefined;
  const known = contours.get(store.weights);
  const { areas, lines } = known?.grid === grid ? known : contour(dot(grid.z, store.weights), grid.side);
  contours.set(store.weights, { grid, areas, lines });
  const layers = [
    { style: "minus", paths: [SQUARE] },
    { style: "plus", paths: areas },
    { style: "boundary", paths: lines },
  ];
  return { window: grid.window, layers, isExact: false };
}

/**
 * @param {Store} store
 * @param {boolean} isAlone whether the page has the tab to itself
 */
export function xSpace(store, isAlone) {
  const easel = new Easel(store, "x_keys");
  const camera = new Camera(easel);
  const [formula, note] = [el("div", { class: "formula", tabindex: -1 }), el("p", { class: "note" })];
  const tools = handling(store, easel, camera, isAlone);
  const title = el("h2", { word: "X-space" });
  const element = el("section", { class: "space x" }, el("header", {}, title, formula), easel.element, tools, note);

  store.watch(["hypothesis"], () => setHtml(formula, store.feeds.hypothesis?.score ?? ""));
  store.watch(["curve", "controls"], () => {
    const { aside } = store.controls;
    easel.canvas.ariaDescription = store.feeds.curve?.description ?? "";
    const notes = store.fresh("curve", "boundary")?.notes ?? [];
    setText(note, [...notes, aside ? store.word("aside", { count: aside }) : ""].join(" "));
  });
  store.onFrame(() => {
    const dim = store.controls.axes.length;
    const shown = dim === 2 ? outline(store) : store.feeds.curve?.panel;
    if (dim === 2 && !shown && store.feeds.grid) return; // the last picture stays until the new map's grid comes
    easel.clear();
    element.dataset.drawn = !shown ? "" : "isExact" in shown && !shown.isExact ? "preview" : "exact";
    if (dim === 2) inPlane(easel, store.window, shown, store.controls.axes);
    else if (dim === 1 && shown?.window.center.length === 2) {
      inPlane(easel, shown.window, shown, [store.controls.axes[0], store.word("score")]);
    } else if (dim === 3 && shown?.window.center.length === 3) inSpace(easel, camera, shown);
    else easel.pixels = new Float32Array();
    drawPointer(easel);
  });
  return element;
}

/**
 * @param {Easel} easel
 * @param {Window} window
 * @param {Panel | null | undefined} shown
 * @param {string[]} names
 */
function inPlane(easel, window, shown, names) {
  /** @type {Projection} */
  const project = (x) => easel.flat(unit(window, x));
  easel.inBox(() => {
    const layers = shown?.layers.filter(({ style }) => style !== "axis") ?? [];
    for (const layer of layers) easel.layer(layer, (u) => project(place(shown?.window ?? window, u)));
    zeroLines(easel, window);
    drawPoints(easel, window, easel.flat);
  });
  easel.axes(window, names);
}

/**
 * @param {Easel} easel
 * @param {Window} window
 */
function zeroLines(easel, window) {
  const [u, v] = unit(window, [0, 0]);
  // biome-ignore format: one line each
  easel.stroke([[[u, -1], [u, 1]], [[-1, v], [1, v]]], easel.flat, "#0004");
}

/**
 * @param {Easel} easel
 * @param {Camera} camera
 * @param {Panel} panel
 */
function inSpace(easel, camera, panel) {
  const { store } = easel;
  camera.walls(panel.window, store.controls.axes);
  const isSurface = (/** @type {{style: string}} */ { style }) => ["plus", "minus", "glass"].includes(style);
  const surfaces = panel.layers.filter(isSurface);
  const faces = surfaces.flatMap(({ style, paths }) =>
    paths.map((corners) => ({ corners, colour: store.colour(style), isOneSided: style !== "glass" })),
  );
  camera.faces(faces, surfaces[0]?.style === "glass" ? 0.2 : 1);
  for (const layer of panel.layers) if (!isSurface(layer)) easel.layer(layer, camera.project);
  drawPoints(easel, panel.window, camera.project);
}

/**
 * @param {Easel} easel
 * @param {Window} window
 * @param {Projection} project
 */
function drawPoints(easel, window, project) {
  const { store } = easel;
  const labels = store.feeds.points?.y ?? [];
  easel.pixels = pixelsOf(coordinates(store), window, project, Number.POSITIVE_INFINITY);
  const lifted = store.fresh("points", "map");
  easel.markers.draw(labels, lifted && scoresOf(store, lifted));
}

/**
 * The points along each axis, with one that is being dragged where it is now.
 * @param {Store} store
 */
function coordinates(store) {
  const { x = new Float64Array(), y = [] } = store.feeds.points ?? {};
  const columns = store.controls.axes.map((_, axis) => x.slice(axis * y.length, (axis + 1) * y.length));
  const { point } = store.draft;
  if (point) for (const [axis, value] of point.x.entries()) columns[axis][point.row] = value;
  return columns;
}

/**
 * The points' scores. That of one being dragged is not known yet, and passes for right.
 * @param {Store} store
 * @param {{z: Float64Array, y: number[]}} points
 */
export function scoresOf(store, { z, y }) {
  const scores = dot(z, store.weights);
  if (store.draft.point) scores[store.draft.point.row] = y[store.draft.point.row];
  return scores;
}

/** @param {Easel} easel */
function drawPointer(easel) {
  const { store } = easel;
  const row = store.ringed;
  if (row === undefined || 2 * row >= easel.pixels.length) return;
  const x = coordinates(store).map((column) => numeral(column[row], 6));
  easel.pointer(easel.pixel(row), `x = (${x.join(", ")})`);
}
