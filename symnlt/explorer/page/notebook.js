// The page in a notebook, which talks to Python through its widget's model.

import { mount } from "./app.js";
import { Store } from "./store.js";

const BEAT = 150; // milliseconds; each message also makes the notebook redraw its own signs of a busy kernel

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(event: string, listener: (message: any) => void) => void} off
 */

/**
 * @param {HTMLElement} parent
 * @param {Model} model
 */
export function start(parent, model) {
  const store = new Store((message) => model.send(message), BEAT);
  const take = (/** @type {any} */ message) => store.take(message);
  model.on("msg:custom", take);
  mount(parent, store, false);
  store.connected();
  return () => model.off("msg:custom", take);
}
