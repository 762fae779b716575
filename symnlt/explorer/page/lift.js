// Three axes of Z: X lifted to a surface, and the plane that cuts it along the boundary.

/** @import { Camera } from "./camera.js" */
/** @import { Easel } from "./easel.js" */
/** @import { Window } from "./types.js" */
/** @import { Picture } from "./zspace.js" */

import { cross, inner } from "./camera.js";
import { place, positivePart } from "./numbers.js";
import { outline } from "./xspace.js";

const CELLS = 16; // of the surface each way; more would not be drawn within a frame
const SHEET = 0.8; // the surface's opacity, which lets the points behind it show

/**
 * What lies beyond the plane is drawn first, then the plane, then the rest.
 * @param {Easel} easel
 * @param {Camera} camera
 * @param {Picture} picture
 * @param {{window: Window, side: number}} grid
 * @param {boolean} isSlice whether some terms are left out, so that the boundary is not on the plane
 */
export function drawLift(easel, camera, picture, grid, isSlice) {
  const { store } = easel;
  const { score, isAbove, labels, scores } = picture;
  const height = score([0, 0, 0]);
  const normal = [0, 1, 2].map((axis) => score([0, 1, 2].map((each) => Number(each === axis))) - height);
  const near = inner(normal, camera.eye) < 0 ? -1 : 1;
  const cells = sheet(grid, picture.node).map(clipped);
  // A solid X has no surface, so with no points to show, some of its own stand for it.
  const count = grid.window.center.length === 3 && !labels.length ? grid.side ** 3 : 0;
  const cloud = withinCube([Array.from({ length: count }, (_, node) => picture.node(node))]).flat();
  const half = (/** @type {number} */ sign) => {
    const colour = store.colour(isSlice ? "zero" : sign > 0 ? "plus" : "minus");
    const parts = cells.map((cell) => positivePart(cell, (corner) => sign * score(corner) || -sign * 1e-300).kept);
    camera.faces(
      parts.filter(({ length }) => length > 2).map((corners) => ({ corners, colour })),
      SHEET,
    );
    const dots = cloud.filter((u) => score(u) > 0 === sign > 0).map((u) => [u, u.map((each) => each + 0.001)]);
    easel.stroke(dots, camera.project, `${store.colour(sign > 0 ? "nought" : "cross")}80`, 1.6);
    easel.markers.draw(labels, scores, (row) => isAbove(row) === sign > 0);
  };

  /** The boundary is on the plane, but between the grid's nodes a steep surface would take it off. @param {number[]} u */
  const settled = (u) => u.map((each, axis) => (axis === picture.rest ? each - score(u) / normal[axis] : each));

  camera.walls(picture.window, picture.names);
  easel.layer({ style: "graph", paths: withinCube(thread(grid, picture.node)) }, camera.project);
  half(-near);
  const plane = section(normal, height);
  easel.fill([plane], camera.project, "#7773");
  easel.stroke([[...plane, ...plane.slice(0, 1)]], camera.project, "#555", 0.6);
  half(near);
  const shown = grid.window.center.length === 2 ? outline(store) : undefined;
  if (!shown) return;
  for (const { style, paths } of shown.layers) {
    if (!["boundary", "dot"].includes(style)) continue;
    const lifted = paths.map((path) => dense(path, style).map((u) => settled(picture.image(place(shown.window, u)))));
    easel.layer({ style, paths: withinCube(lifted) }, camera.project);
  }
}

/**
 * A straight stretch of the boundary in X bends in Z, so it needs more than its two ends.
 * @type {(path: number[][], style: string) => number[][]}
 */
function dense(path, style) {
  return path.flatMap((to, n) => {
    const from = path[n - 1];
    const steps = from && style === "boundary" ? Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) * CELLS) : 1;
    return Array.from({ length: steps }, (_, step) =>
      to.map((end, axis) => end - (1 - (step + 1) / steps) * (end - (from ?? to)[axis])),
    );
  });
}

/**
 * The runs of each path that stay in the cube.
 * @param {number[][][]} paths
 */
function withinCube(paths) {
  /** @type {number[][][]} */
  const runs = [];
  for (const path of paths) {
    runs.push([]);
    for (const u of path) {
      if (u.every((each) => Math.abs(each) <= 1)) runs[runs.length - 1].push(u);
      else runs.push([]);
    }
  }
  return runs;
}

/** @param {number[][]} polygon */
function clipped(polygon) {
  let kept = polygon;
  for (const axis of [0, 1, 2]) {
    for (const way of [-1, 1]) {
      if (kept.some((u) => way * u[axis] > 1)) kept = positivePart(kept, (u) => 1 - way * u[axis]).kept;
    }
  }
  return kept;
}

/**
 * What Φ makes of a number line: one path, or none if X is something else.
 * @param {{window: Window, side: number}} grid
 * @param {Picture["node"]} node
 */
export function thread({ window, side }, node) {
  return window.center.length === 1 ? [Array.from({ length: side }, (_, n) => node(n))] : [];
}

/**
 * What Φ makes of a plane: cells of four corners, or none if X is something else.
 * @param {{window: Window, side: number}} grid
 * @param {Picture["node"]} node
 */
export function sheet({ window, side }, node) {
  if (window.center.length !== 2) return [];
  const marks = Array.from({ length: CELLS + 1 }, (_, n) => Math.round((n * (side - 1)) / CELLS));
  const rows = marks.map((row) => marks.map((column) => node(row * side + column)));
  return rows
    .slice(1)
    .flatMap((row, r) => row.slice(1).map((corner, c) => [rows[r][c], rows[r][c + 1], corner, row[c]]))
    .filter((cell) => cell.every((corner) => corner.every(Number.isFinite)));
}

/**
 * Where the plane normal · u + height = 0 crosses the cube.
 * @type {(normal: number[], height: number) => number[][]}
 */
function section(normal, height) {
  const size = Math.hypot(...normal);
  if (!size) return [];
  const n = normal.map((each) => each / size);
  const a = cross(n, Math.abs(n[2]) < 0.7 ? [0, 0, 1] : [1, 0, 0]);
  const b = cross(n, a);
  /** @type {(s: number, t: number) => number[]} */
  const corner = (s, t) => n.map((each, axis) => (-height / size) * each + s * a[axis] + t * b[axis]);
  return clipped([corner(-3, -3), corner(3, -3), corner(3, 3), corner(-3, 3)]);
}
