// Fitting: the method, how it ended, and a player for PLA's updates.

/** @import { Store } from "./store.js" */

import { el, icon, iconButton, setText } from "./dom.js";
import { clamp } from "./numbers.js";
import { trend } from "./trend.js";

const METHODS = ["pocket", "pla", "least-squares", "logistic", "svm"];
const WALK = 20_000; // milliseconds that a long walk takes to play
const BEATS = [40, 700]; // the shortest and the longest time for one update

/** @param {Store} store */
export function learning(store) {
  const method = el("select", { hint: "method" }, ...METHODS.map((value) => el("option", { value, word: value })));
  const penalty = el("input", { type: "text", hint: "penalty", placeholder: "0", autocomplete: "off" });
  const lambda = el("label", { class: "penalty" }, "λ", penalty);
  const [status, fault] = [
    el("span", { class: "status", role: "status" }),
    el("p", { class: "fault", role: "status" }),
  ];
  const fit = async () => {
    const { error } = await store.send({ do: "fit", method: method.value, penalty: penalty.value });
    if (error) setText(fault, error.message);
  };
  const arrange = () => {
    lambda.hidden = ["pla", "pocket"].includes(method.value);
  };
  for (const input of [method, penalty]) {
    input.addEventListener("change", () => {
      arrange();
      if (store.controls.learning) fit();
    });
  }

  let known = "";
  store.watch(["controls"], () => {
    const { learner, fitting, problem, model } = store.controls;
    if (known !== JSON.stringify(learner))
      [method.value, penalty.value] = [learner.method, String(learner.penalty || "")];
    known = JSON.stringify(learner);
    arrange();
    setText(fault, (!fitting && problem) || "");
    setText(status, fitting ? store.word("fitting") : model ? store.word(model.outcome, { steps: model.steps }) : "");
  });
  const row = el("div", { class: "row" }, method, lambda, el("button", { class: "main", word: "fit", onclick: fit }));
  const header = el("header", {}, el("h2", { word: "method" }), status);
  return el("section", {}, header, row, fault, player(store), trend(store));
}

/** @param {Store} store */
function player(store) {
  const range = el("input", { type: "range", min: 0, hint: "update" });
  const count = el("output");
  const gesture = store.gesture();
  let [step, waiting, playing] = [0, 0, 0]; // `playing` names the run, so that one that was stopped does not go on

  /** @param {number} to @param {boolean} held */
  const go = async (to, held) => {
    step = clamp(to, 0, store.controls.walk?.steps ?? 0);
    waiting++;
    await store.send({ do: "step", step, gesture, held });
    waiting--;
  };
  /** @param {number} run */
  const show = (run) => {
    playing = run;
    toggle.replaceChildren(icon(run ? "pause" : "play"));
    toggle.ariaPressed = String(Boolean(run));
  };
  const play = async () => {
    const [run, steps] = [performance.now(), store.controls.walk?.steps ?? 0];
    show(run);
    for (let to = step < steps ? step + 1 : 0; playing === run && to <= steps && store.controls.walk; to++) {
      await Promise.all([
        go(to, to < steps),
        new Promise((resolve) => setTimeout(resolve, clamp(WALK / steps, BEATS[0], BEATS[1]))),
      ]);
    }
    if (playing === run) show(0);
  };
  /** @param {number} to @param {boolean} held */
  const jump = (to, held = false) => {
    show(0);
    go(to, held);
  };
  const toggle = iconButton("play", "play", () => (playing ? jump(step) : play()));
  range.addEventListener("input", () => jump(range.valueAsNumber, true));
  range.addEventListener("change", () => jump(range.valueAsNumber));
  const buttons = [
    iconButton("first", "first", () => jump(0)),
    iconButton("back", "back", () => jump(step - 1)),
    toggle,
    iconButton("forward", "forward", () => jump(step + 1)),
  ];
  const element = el("div", { class: "row player" }, el("div", { class: "segments" }, ...buttons), range, count);
  store.watch(["controls"], () => {
    const { walk } = store.controls;
    element.hidden = !walk;
    if (!walk) return show(0);
    if (waiting < 2) step = walk.step;
    Object.assign(range, { max: walk.steps }, { value: step });
    setText(count, `${walk.step} / ${walk.steps}`);
  });
  return element;
}
