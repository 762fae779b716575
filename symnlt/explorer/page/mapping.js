// The choice of Φ, and what it costs.

/** @import { Store } from "./store.js" */

import { el, iconButton, setHtml, setText } from "./dom.js";
import { field } from "./field.js";
import { clamp } from "./numbers.js";

const KERNEL = "(1 + x^T x')^2"; // to begin from

/** @param {Store} store */
export function mapping(store) {
  const sort = el(
    "select",
    { hint: "map" },
    el("option", { value: "polynomial", word: "polynomial" }),
    el("option", { value: "squares" }, "(1, x₁², x₂²)"),
    el("option", { value: "radius" }, "(1, x₁² + x₂²)"),
    el("option", { value: "terms", word: "own_terms" }),
    el("option", { value: "kernel", word: "kernel" }),
  );
  const degree = el("output", { class: "degree" });
  let [asked, waiting, known] = [0, 0, ""]; // quick clicks count from the last click, and not from the last reply
  /** @param {number} step */
  const raise = async (step) => {
    asked = clamp((waiting++ ? asked : store.controls.degree) + step, 0, store.limits.degree);
    await store.act({ do: "map", sort: "polynomial", degree: asked });
    waiting--;
  };
  const [lower, higher] = [iconButton("minus", "lower", () => raise(-1)), iconButton("plus", "higher", () => raise(1))];
  const stepper = el("div", { class: "segments" }, lower, degree, higher);
  const typed = field(store, "map_text", (text) => ({ do: "map", sort: sort.value, text }));
  const [formula, price] = [el("div", { class: "formula", tabindex: -1 }), el("span", { class: "price" })];
  const remark = el("p", { class: "remark", role: "status" });

  const arrange = () => {
    stepper.hidden = sort.value !== "polynomial";
    typed.element.hidden = !["terms", "kernel"].includes(sort.value);
  };
  sort.addEventListener("change", async () => {
    arrange();
    if (typed.element.hidden) {
      const degree = clamp(store.controls.degree, 1, store.limits.degree);
      if ((await store.act({ do: "map", sort: sort.value, degree })).error) sort.value = store.controls.map.sort;
      return arrange();
    }
    typed.input.value = sort.value === "kernel" ? KERNEL : store.controls.map.listed;
    typed.read();
  });

  store.watch(["controls"], () => {
    const { map, stamps, remark: key } = store.controls;
    if (known !== `${store.jumps} ${stamps.map} ${map.sort}`) sort.value = map.sort;
    known = `${store.jumps} ${stamps.map} ${map.sort}`;
    arrange();
    typed.show(map.text, stamps.map);
    setText(degree, `Q = ${store.controls.degree}`);
    lower.ariaDisabled = String(store.controls.degree === 0);
    higher.ariaDisabled = String(store.controls.degree >= store.limits.degree);
    setHtml(formula, map.html);
    setHtml(price, map.price);
    setText(remark, key && store.word(key));
  });
  const heading = el("header", {}, el("h2", { word: "map" }), price);
  return el(
    "section",
    { class: "map" },
    heading,
    el("div", { class: "row" }, sort, stepper),
    typed.element,
    formula,
    remark,
  );
}
