// E_in and E_out as Q rises. A click on a degree chooses it.

/** @import { Store } from "./store.js" */

import { el, svg } from "./dom.js";
import { ticks } from "./numbers.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [340, 190, 36, 12, 24];
const SERIES = /** @type {const} */ ({ ein: "in", eout: "out", eval: "val" });

/** @param {Store} store */
export function trend(store) {
  const element = el("div", { class: "trend" });
  let known = "";
  store.watch(["trend", "controls"], () => {
    const { rows = [], done = true } = store.feeds.trend ?? {};
    const { degree, map, learning } = store.controls;
    const chosen = map.sort === "polynomial" ? degree : -1;
    element.hidden = !learning;
    element.ariaBusy = String(!done || !store.fresh("trend"));
    const key = JSON.stringify([rows, chosen, store.feeds.words?.lang]);
    if (key === known) return;
    known = key;

    const most = store.limits.degree;
    const column = (WIDTH - LEFT) / (most + 1);
    const top = 1.15 * Math.max(0.45, ...rows.flatMap((row) => [row.ein, row.eout ?? 0, row.eval ?? 0]));
    const x = (/** @type {number} */ q) => LEFT + (q + 0.5) * column;
    const y = (/** @type {number} */ error) => HEIGHT - BOTTOM - (error / top) * (HEIGHT - BOTTOM - TOP);
    const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": store.word("trend") });
    for (let q = 0; q <= most; q++) {
      const band = svg("rect", {
        x: x(q) - column / 2,
        width: column,
        height: HEIGHT,
        rx: 4,
        class: q === chosen ? "chosen" : "",
      });
      band.addEventListener("click", () => store.act({ do: "map", sort: "polynomial", degree: q }));
      chart.append(band, svg("text", { x: x(q), y: HEIGHT - 6, "text-anchor": "middle" }, String(q)));
    }
    chart.append(svg("text", { x: LEFT - 8, y: HEIGHT - 6, "text-anchor": "end" }, "Q"));
    for (const error of ticks(top / 2, top / 2, 4)) {
      chart.append(
        svg("path", { d: `M${LEFT} ${y(error)}H${WIDTH}`, stroke: "#0002" }),
        svg("text", { x: LEFT - 4, y: y(error) + 4, "text-anchor": "end" }, String(error)),
      );
    }
    let legends = 0;
    for (const name of /** @type {(keyof typeof SERIES)[]} */ (Object.keys(SERIES))) {
      const marks = rows.flatMap((row) => (typeof row[name] === "number" ? [[x(row.degree), y(row[name])]] : []));
      if (!marks.length) continue;
      const colour = store.colour(name);
      const at = WIDTH - 150 + 72 * legends++;
      const fill = name === "ein" ? "white" : colour; // so that they differ without colour too
      chart.append(
        svg("path", { d: `M${marks.join("L")}M${at} 14h24`, stroke: colour, "stroke-width": 2.2, fill: "none" }),
        ...[...marks, [at + 12, 14]].map(([cx, cy]) =>
          svg("circle", { cx, cy, r: 3.2, fill, stroke: colour, "stroke-width": 1.8 }),
        ),
        svg("text", { x: at + 29, y: 19, class: "name" }, "E", svg("tspan", { dy: 3, "font-size": 11 }, SERIES[name])),
      );
    }
    element.replaceChildren(chart);
  });
  return element;
}
