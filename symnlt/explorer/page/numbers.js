// All the arithmetic that the page does: dot products, contours, and round numbers for axes and sliders.

/** @import { Window } from "./types.js" */

/** @param {string} packed */
export function bytesOf(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} packed */
export function unpack(packed) {
  return new Float64Array(bytesOf(packed).buffer);
}

/**
 * The dot product with each row of a table that is stored one column after another.
 * @param {Float64Array} table
 * @param {number[]} weights
 */
export function dot(table, weights) {
  const rows = table.length / weights.length;
  const sums = new Float64Array(rows);
  weights.forEach((weight, column) => {
    if (weight === 0) return; // so that a term that is undefined but unused does no harm
    for (let row = 0, at = column * rows; row < rows; row++, at++) sums[row] += weight * table[at];
  });
  return sums;
}

/**
 * The part of a polygon where a value that is linear along its edges is positive, and the places where it is cut.
 * @param {number[][]} corners
 * @param {(corner: number[], place: number) => number} valueAt
 */
export function positivePart(corners, valueAt) {
  const values = corners.map(valueAt);
  const kept = [];
  const cuts = [];
  for (let i = 0; i < corners.length; i++) {
    const next = (i + 1) % corners.length;
    if (values[i] > 0) kept.push(corners[i]);
    if (values[i] > 0 === values[next] > 0) continue;
    const share = values[i] / (values[i] - values[next]);
    const cut = corners[i].map((start, axis) => start + share * (corners[next][axis] - start));
    kept.push(cut);
    cuts.push(cut);
  }
  return { kept, cuts };
}

/**
 * Marching squares over [−1, 1]²: the polygons where the values are positive, and the paths where they are 0.
 * @param {Float64Array} values
 * @param {number} side
 */
export function contour(values, side) {
  const areas = [];
  const lines = [];
  const at = (/** @type {number} */ node) => (2 * node) / (side - 1) - 1;
  /** @type {(left: number, right: number, row: number) => number[][]} */
  const box = (left, right, row) => [
    [at(left), at(row)],
    [at(right), at(row)],
    [at(right), at(row + 1)],
    [at(left), at(row + 1)],
  ];
  for (let row = 0; row < side - 1; row++) {
    let start = 0; // of a run of cells that are wholly positive
    for (let column = 0; column < side; column++) {
      const node = row * side + column;
      const next = column < side - 1 ? node + 1 : node;
      const a = values[node];
      const b = values[next];
      const c = values[next + side];
      const d = values[node + side];
      const isCell = next !== node && !Number.isNaN(a + b + c + d);
      if (isCell && a > 0 && b > 0 && c > 0 && d > 0) continue;
      if (start < column) areas.push(box(start, column, row));
      start = column + 1;
      if (!isCell || !(a > 0 || b > 0 || c > 0 || d > 0)) continue;
      const { kept, cuts } = positivePart(box(column, column + 1, row), (_, corner) => [a, b, c, d][corner]);
      areas.push(kept);
      if (a <= 0) cuts.push(...cuts.splice(0, 1)); // so that each pair leaves the positive part and comes back to it
      for (let i = 0; i < cuts.length; i += 2) lines.push([cuts[i], cuts[i + 1]]);
    }
  }
  return { areas, lines: joined(lines) };
}

/**
 * Segments as long paths, which are far quicker to stroke. Each must begin where the one before it ends.
 * @param {number[][][]} segments
 */
function joined(segments) {
  const key = (/** @type {number[]} */ [u, v]) => Math.round(u * 1e6) * 4e6 + Math.round(v * 1e6);
  const onward = new Map(segments.filter(([from, to]) => key(from) !== key(to)).map(([from, to]) => [key(from), to]));
  const paths = [];
  for (const [start] of segments) {
    const path = [start];
    for (let to = onward.get(key(start)); to; to = onward.get(key(to))) {
      onward.delete(key(path[path.length - 1]));
      path.push(to);
    }
    if (path.length > 1) paths.push(path);
  }
  return paths;
}

/**
 * A value between the nodes of a grid in the plane. It is NaN outside.
 * @param {Float64Array} values
 * @param {{window: Window, side: number}} grid
 * @param {number[]} x
 */
export function between(values, { window, side }, x) {
  const [across, up] = unit(window, x).map((u) => ((u + 1) * (side - 1)) / 2);
  if (!(Math.min(across, up) > -0.01 && Math.max(across, up) < side - 0.99)) return Number.NaN;
  const [column, row] = [across, up].map((place) => clamp(Math.floor(place), 0, side - 2));
  const along = (/** @type {number} */ node) => values[node] + (across - column) * (values[node + 1] - values[node]);
  const low = along(row * side + column);
  return low + (up - row) * (along((row + 1) * side + column) - low);
}

/** @type {(window: Window, x: number[]) => number[]} */
export const unit = ({ center, half }, x) => x.map((value, axis) => (value - center[axis]) / half[axis]);

/** @type {(window: Window, u: number[]) => number[]} */
export const place = ({ center, half }, u) => u.map((value, axis) => center[axis] + half[axis] * value);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * The nth of a sequence that the golden ratio spreads evenly from 0 to 1.
 * @param {number} n
 */
export const scattered = (n) => (n * 0.618034) % 1;

/**
 * Up to 1, 2 or 5 times a power of ten.
 * @param {number} size
 */
export function roundUp(size) {
  const power = Math.floor(Math.log10(size));
  return (
    [1, 2, 5, 10].map((factor) => Number(`${factor}e${power}`)).find((round) => round >= size * (1 - 1e-9)) ?? size
  );
}

/**
 * The nearest multiple of a round step, with no stray digits.
 * @param {number} value
 * @param {number} step
 */
export function snapped(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(14));
}

/**
 * Round values along an axis, at most about `most` of them.
 * @param {number} center
 * @param {number} half
 * @param {number} most
 */
export function ticks(center, half, most) {
  const step = roundUp((2 * half) / Math.max(2, most));
  const first = Math.ceil((center - half) / step);
  const count = clamp(Math.floor((center + half) / step) - first + 1, 0, 20) || 0;
  return Array.from({ length: count }, (_, n) => snapped((first + n) * step, step));
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function numeral(value, digits = 12) {
  const rounded = Number(value.toPrecision(digits));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  const short = isPlain ? "" : rounded.toExponential().replace("e+", "e");
  return (short && short.length < String(rounded).length ? short : String(rounded)).replaceAll("-", "−");
}
