// A cube seen from a direction that can be turned, with its ticks.

/** @import { Easel, Projection } from "./easel.js" */
/** @import { Window } from "./types.js" */

import { clamp, numeral, ticks } from "./numbers.js";

const DEGREE = Math.PI / 180;
const AZIMUTH = -55; // as in the figures
const SHADES = 24;
const SCALE = 0.265; // of the canvas, for half an edge; the cube and its names then fit however it is turned

/** @type {(a: number[], b: number[]) => number} */
export const inner = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: number[], b: number[]) => number[]} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

export class Camera {
  azimuth = AZIMUTH;
  elevation = 22;
  #isHandled = false;
  right = [1, 0, 0];
  up = [0, 0, 1];
  eye = [0, -1, 0];

  /** @param {Easel} easel */
  constructor(easel) {
    this.easel = easel;
    this.turn(0, 0);
  }

  /**
   * As if the cube were dragged by so many em.
   * @param {number} across
   * @param {number} down
   */
  turn(across, down) {
    this.#isHandled ||= Boolean(across || down);
    this.azimuth -= 8 * across;
    this.elevation = clamp(this.elevation + 8 * down, -90, 90);
    const [turn, tilt] = [this.azimuth * DEGREE, this.elevation * DEGREE];
    this.right = [-Math.sin(turn), Math.cos(turn), 0];
    this.eye = [Math.cos(tilt) * Math.cos(turn), Math.cos(tilt) * Math.sin(turn), Math.sin(tilt)];
    this.up = cross(this.eye, this.right);
    this.easel.store.redraw();
  }

  /**
   * Turns by as little as it takes for a plane not to be seen edge on, unless the user has chosen a direction.
   * @param {number[]} normal
   */
  face(normal) {
    if (this.#isHandled) return;
    for (const by of [0, -15, 25, -65, 90, -100, 0]) {
      this.azimuth = AZIMUTH + by;
      this.turn(0, 0);
      if (Math.abs(inner(normal, this.eye)) >= 0.3 * Math.hypot(...normal)) return;
    }
  }

  /** @type {Projection} */
  project = (u) => {
    const { width, height } = this.easel;
    const scale = SCALE * Math.min(width, height);
    return [width / 2 + scale * inner(u, this.right), 0.46 * height - scale * inner(u, this.up)];
  };

  /**
   * The three walls behind, with ticks and names on their outer edges.
   * @param {Window} window
   * @param {string[]} names
   */
  walls({ center, half }, names) {
    const { easel } = this;
    /** @type {number[]} */
    const far = this.eye.map((toward) => (toward > 0 ? -1 : 1));
    for (const axis of [0, 1, 2]) {
      const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
      const wall = [far, far.with(a, -far[a]), far.with(a, -far[a]).with(b, -far[b]), far.with(b, -far[b]), far];
      easel.fill([wall], this.project, "#f7f7f7");
      easel.stroke([wall], this.project, "#aaa");
    }
    const sides = [far.with(0, -far[0]), far.with(1, -far[1])];
    const leftmost = inner(sides[0], this.right) < inner(sides[1], this.right) ? sides[0] : sides[1];
    [sides[1], sides[0], leftmost].forEach((edge, axis) => {
      const [from, to] = [-1, 1].map((end) => this.project(edge.with(axis, end)));
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      if (length < 2 * easel.em) return; // it is seen end on
      const [middle, origin] = [this.project(edge.with(axis, 0)), this.project([0, 0, 0])];
      const normal = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
      const outward = Math.sign(normal[0] * (middle[0] - origin[0]) + normal[1] * (middle[1] - origin[1])) * easel.em;
      /** @type {(pixel: number[], em: number) => number[]} */
      const beside = (pixel, em) => pixel.map((own, each) => own + normal[each] * outward * em);
      for (const value of ticks(center[axis], 0.92 * half[axis], length / easel.em / 2.6)) {
        const pixel = this.project(edge.with(axis, (value - center[axis]) / half[axis]));
        easel.stroke([[pixel, beside(pixel, 0.25)]], (same) => same, "#888");
        easel.text(numeral(value), beside(pixel, axis === 2 ? 1.2 : 1));
      }
      const at = beside(middle, axis === 2 ? 2.8 : 2.4);
      const slope = Math.atan((to[1] - from[1]) / (to[0] - from[0]));
      const inside = [Math.max(at[0], 0.7 * easel.em), Math.min(at[1], easel.height - 0.7 * easel.em)];
      easel.text(names[axis], inside, { isName: true, turn: axis === 2 ? -Math.PI / 2 : slope });
    });
  }

  /**
   * Faces, each shaded by how it meets a lamp above the viewer's left shoulder.
   * @param {{corners: number[][], colour: string, isOneSided?: boolean}[]} faces
   * @param {number} opacity
   */
  faces(faces, opacity = 1) {
    const lamp = [0, 1, 2].map((axis) => -0.4 * this.right[axis] + 0.6 * this.up[axis] + 0.7 * this.eye[axis]);
    const seen = [];
    for (const { corners, colour, isOneSided } of faces) {
      const normal = cross(minus(corners[2], corners[0]), minus(corners[3 % corners.length], corners[1]));
      const isFront = inner(normal, this.eye) > 0;
      if (isOneSided && !isFront) continue;
      const shade = shaded(colour, Math.abs(inner(normal, lamp)) / (Math.sqrt(inner(normal, normal)) || 1));
      seen.push({ corners, shade, isFront, depth: inner(corners[0], this.eye) + inner(corners[2], this.eye) });
    }
    const { pen } = this.easel;
    if (opacity < 1) {
      // Through glass the order hardly shows, and one fill for each shade is far quicker than one for each face.
      pen.globalAlpha = opacity;
      for (const alike of Map.groupBy(seen, ({ shade, isFront }) => shade + isFront).values()) {
        this.easel.fill(
          alike.map(({ corners }) => corners),
          this.project,
          alike[0].shade,
        );
      }
      pen.globalAlpha = 1;
      return;
    }
    for (const { corners, shade } of seen.sort((a, b) => a.depth - b.depth)) {
      this.easel.fill([corners], this.project, shade);
      [pen.strokeStyle, pen.lineWidth] = [shade, 0.8]; // over the seams between faces
      pen.closePath();
      pen.stroke();
    }
  }
}

/** @type {(a: number[], b: number[]) => number[]} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {Map<string, string[]>} */
const palettes = new Map();

/**
 * @param {string} colour
 * @param {number} facing from 0 to 1
 */
function shaded(colour, facing) {
  let palette = palettes.get(colour);
  if (!palette) {
    const parts = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
    const lit = (/** @type {number} */ share) =>
      `rgb(${parts.map((part) => Math.round(255 * part ** (2.4 - 1.2 * share) * (0.9 + 0.1 * share)))})`;
    palette = Array.from({ length: SHADES + 1 }, (_, shade) => lit(shade / SHADES));
    palettes.set(colour, palette);
  }
  return palette[Math.min(SHADES, Math.round(facing * SHADES))];
}
