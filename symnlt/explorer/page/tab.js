// The page in a browser tab, which talks to Python over a WebSocket.

import { mount } from "./app.js";
import { Store } from "./store.js";

const BEAT = 30; // milliseconds; the kind then still follows a drag within 50
const RETRY = 1000; // milliseconds; a laptop that has slept finds its server again

/** @param {HTMLElement} parent */
export function start(parent) {
  /** @type {WebSocket} */
  let socket;
  const store = new Store((message) => socket.send(JSON.stringify(message)), BEAT);
  const connect = () => {
    socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    socket.onopen = () => store.connected();
    socket.onmessage = (event) => store.take(JSON.parse(event.data));
    socket.onclose = () => {
      store.disconnected();
      setTimeout(connect, RETRY);
    };
  };
  connect();
  mount(parent, store, true);
}
