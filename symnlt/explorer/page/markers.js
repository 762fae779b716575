// The ○ and × of the points, drawn fast enough for thousands to move at every frame.

/** @import { Easel, Projection } from "./easel.js" */
/** @import { Window } from "./types.js" */

import { el } from "./dom.js";
import { clamp } from "./numbers.js";

const HIGHLIGHT = "#F0E442"; // Okabe and Ito's yellow, to go with the figures' blue and vermilion
const CROWD = 300; // points, past which one image of them all is quicker than one of each

/** @typedef {{image: HTMLCanvasElement, offsets: Int32Array, colours: Uint32Array}} Sprite */

/**
 * The pixel of each point, as x, y, x, y, …
 * @param {ArrayLike<number>[]} columns their coordinates along each axis
 * @param {Window} window
 * @param {Projection} project it must be affine
 * @param {number} edge how far out a point may be drawn, where the window reaches to 1
 */
export function pixelsOf(columns, { center, half }, project, edge) {
  const origin = project(center.map(() => 0));
  const pixels = new Float32Array(2 * columns[0].length);
  for (let at = 0; at < pixels.length; at++) pixels[at] = origin[at % 2];
  columns.forEach((column, axis) => {
    const [across, down] = project(center.map((_, each) => Number(each === axis))).map((end, n) => end - origin[n]);
    for (let row = 0; row < column.length; row++) {
      const u = clamp((column[row] - center[axis]) / half[axis], -edge, edge);
      pixels[2 * row] += across * u;
      pixels[2 * row + 1] += down * u;
    }
  });
  return pixels;
}

export class Markers {
  #key = "";
  /** @type {Sprite[]} for each label in turn, when it is right and when it is wrong */
  #sprites = [];
  #sheet = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
  #image = new ImageData(1, 1);

  /** @param {Easel} easel */
  constructor(easel) {
    this.easel = easel;
  }

  /**
   * At the easel's `pixels`. Those that are labelled wrongly are lit from behind.
   * @param {number[]} labels
   * @param {Float64Array | undefined} scores
   * @param {(row: number) => boolean} isShown
   */
  draw(labels, scores, isShown = () => true) {
    const { pen, pixels, canvas, store } = this.easel;
    const [{ inclusive }, density, isCrowd] = [store.controls, devicePixelRatio, labels.length > CROWD];
    this.#prepare(labels.length);
    const size = this.#sprites[0].image.width;
    const [right, bottom, width] = [canvas.width - size, canvas.height - size, canvas.width];
    const sheet = new Uint32Array(this.#image.data.buffer);
    let [first, last] = [bottom, 0]; // the rows of pixels that are touched
    pen.save();
    pen.resetTransform();
    for (let row = 0; row < labels.length; row++) {
      const x = Math.round(pixels[2 * row] * density - size / 2);
      const y = Math.round(pixels[2 * row + 1] * density - size / 2);
      if (!(x >= 0 && x <= right && y >= 0 && y <= bottom && isShown(row))) continue;
      const label = labels[row];
      const isWrong = scores && label !== 0 && (scores[row] > 0 || (inclusive && scores[row] === 0)) !== label > 0;
      const { image, offsets, colours } = this.#sprites[2 * (label + 1) + (isWrong ? 1 : 0)];
      if (!isCrowd) {
        pen.drawImage(image, x, y);
        continue;
      }
      first = Math.min(first, y);
      last = Math.max(last, y + size);
      for (let n = 0, corner = y * width + x; n < offsets.length; n++) {
        const at = corner + offsets[n];
        if (colours[n] >>> 24 >= sheet[at] >>> 24) sheet[at] = colours[n]; // the more opaque, in place of a blend
      }
    }
    if (first < last) {
      this.#sheet.putImageData(this.#image, 0, 0, 0, first, width, last - first);
      pen.drawImage(this.#sheet.canvas, 0, first, width, last - first, 0, first, width, last - first);
      sheet.fill(0, first * width, last * width);
    }
    pen.restore();
  }

  /** @param {number} count */
  #prepare(count) {
    const { canvas, em, store } = this.easel;
    const share = clamp(0.95 / count ** 0.25, 0.13, 0.4); // of an em: they shrink as they crowd
    const radius = Math.max(1, Math.round(2 * share * em * devicePixelRatio) / 2);
    const key = [radius, canvas.width, canvas.height].join();
    if (key === this.#key) return;
    this.#key = key;
    this.#image = new ImageData(canvas.width, canvas.height);
    Object.assign(this.#sheet.canvas, { width: canvas.width, height: canvas.height });
    this.#sprites = ["cross", "unlabelled", "nought"].flatMap((style) =>
      [false, true].map((isWrong) => sprite(style, store.colour(style), isWrong, radius, canvas.width)),
    );
  }
}

/** @type {(style: string, colour: string, isWrong: boolean, r: number, stride: number) => Sprite} */
function sprite(style, colour, isWrong, r, stride) {
  const size = 2 * Math.ceil(1.9 * r);
  const image = el("canvas", { width: size, height: size });
  const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
  const circle = (/** @type {number} */ s) =>
    new Path2D(`M${-s} 0a${s} ${s} 0 1 0 ${2 * s} 0a${s} ${s} 0 1 0 ${-2 * s} 0`);
  const arm = 0.85 * r;
  pen.translate(size / 2, size / 2);
  Object.assign(pen, { fillStyle: HIGHLIGHT, strokeStyle: colour, lineWidth: 0.45 * r, lineCap: "round" });
  if (isWrong) pen.fill(circle(1.8 * r));
  if (style === "cross") pen.stroke(new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`));
  else pen.stroke(circle(style === "nought" ? r : 0.22 * r));
  const all = new Uint32Array(pen.getImageData(0, 0, size, size).data.buffer);
  const inked = [...all.keys()].filter((at) => all[at] >>> 24);
  const offsets = Int32Array.from(inked, (at) => Math.floor(at / size) * stride + (at % size));
  return { image, offsets, colours: Uint32Array.from(inked, (at) => all[at]) };
}
