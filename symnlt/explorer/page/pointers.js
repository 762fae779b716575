// Mouse, pen and fingers on a canvas, as hovers, drags and pinches.

/**
 * @typedef {object} Drag
 * @property {(pixel: number[], step: number[], spread: number) => void} move `spread` is how much a pinch has widened
 * @property {(hasMoved: boolean) => void} end
 */

const TREMBLE = 4; // pixels that a tap may move

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(pixel: number[], event: PointerEvent) => Drag} begin
 * @param {(pixel: number[] | null) => void} hover
 */
export function track(canvas, begin, hover) {
  /** @type {Map<number, number[]>} */
  const down = new Map();
  /** @type {{drag: Drag, hasMoved: boolean} | null} */
  let current = null;
  const middle = () => [0, 1].map((axis) => [...down.values()].reduce((sum, at) => sum + at[axis], 0) / down.size);
  const width = () => {
    const [a, b] = down.values();
    return b ? Math.max(1, Math.hypot(a[0] - b[0], a[1] - b[1])) : 1;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pixelOf(canvas, event));
    if (!current?.hasMoved) current = { drag: begin(pixelOf(canvas, event), event), hasMoved: false };
  });
  canvas.addEventListener("pointermove", (event) => {
    const [pixel, last] = [pixelOf(canvas, event), down.get(event.pointerId)];
    if (!current || !last) return hover(pixel);
    if (!current.hasMoved && Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) < TREMBLE) return;
    const [from, before] = [middle(), width()];
    down.set(event.pointerId, pixel);
    current.hasMoved = true;
    current.drag.move(middle(), [middle()[0] - from[0], middle()[1] - from[1]], width() / before);
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    down.delete(event.pointerId);
    if (down.size) return;
    current?.drag.end(current.hasMoved);
    current = null;
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") hover(null); // what a finger has tapped stays lit
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
export function pixelOf(canvas, event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * How near to a point, in em, is on it.
 * @param {PointerEvent} [event]
 */
export function reach(event) {
  return event?.pointerType === "touch" ? 1.3 : 0.65;
}

/** @type {Record<string, number[] | undefined>} across and down */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
