// What the page knows: Python's latest feeds, and the drafts of a drag that Python has not yet heard the end of.

/** @import { Contents, Feeds, Reply, Window } from "./types.js" */

import { unpack } from "./numbers.js";

/** @typedef {{do: string, gesture?: string, held?: boolean, [field: string]: unknown}} Edit */
/** @typedef {keyof Contents | "link" | "notice"} Topic */

export class Store {
  /** @type {Feeds} */
  feeds = {};
  /** @type {{weights?: number[], window?: Window, point?: {row: number, x: number[]}}} */
  draft = {};
  /** @type {{row?: number, x?: number[]} | null} what is pointed at: one of the points, or any place in X */
  hover = null;
  isConnected = false;
  notice = "";
  /** Counts the times that the whole state was replaced, after which what was half typed or turned is forgotten. */
  jumps = 0;

  #post;
  #beat;
  #self = Math.random().toString(36).slice(2); // the views of one widget hear each other's replies
  #serial = 0;
  /** @type {Map<string, (reply: Reply) => void>} */
  #awaited = new Map();
  /** @type {{edit: Edit, resolve: (reply: Reply) => void}[]} */
  #queue = [];
  #isSending = false;
  /** @type {{topics: Topic[], update: () => void}[]} */
  #watchers = [];
  /** @type {(() => void)[]} */
  #painters = [];
  #frame = 0;

  /**
   * @param {(message: object) => void} post
   * @param {number} beat the least milliseconds between a drag's edits, whose answers cost time that the pictures need
   */
  constructor(post, beat) {
    this.#beat = beat;
    this.#post = post;
  }

  /** The controls, for what runs only once they have come. */
  get controls() {
    return /** @type {NonNullable<Feeds["controls"]>} */ (this.feeds.controls);
  }

  get weights() {
    return this.draft.weights?.length === this.controls.weights.length ? this.draft.weights : this.controls.weights;
  }

  get window() {
    return this.draft.window ?? this.controls.window;
  }

  get limits() {
    return /** @type {Contents["words"]} */ (this.feeds.words).limits;
  }

  /** The row of the point to ring: the one pointed at, or else the mistake that PLA corrects next. */
  get ringed() {
    return (this.hover ? this.hover.row : this.controls.walk?.next) ?? undefined;
  }

  get isReady() {
    return Boolean(this.feeds.controls && this.feeds.words);
  }

  /**
   * A phrase in the page's language, with its values put in.
   * @param {string} key
   * @param {Record<string, string | number>} values
   */
  word(key, values = {}) {
    return (this.feeds.words?.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  /** @param {string} style */
  colour(style) {
    return `#${this.feeds.words?.looks[style].colour}`;
  }

  /**
   * A feed, if it was worked out from the present state: in these facets, or else in all that it depends on.
   * @template {keyof Contents} Feed
   * @param {Feed} name
   * @param {string[]} facets
   * @returns {Feeds[Feed]}
   */
  fresh(name, ...facets) {
    const feed = this.feeds[name];
    if (!feed || feed.error) return undefined;
    const names = facets.length ? facets : Object.keys(feed.stamps);
    return names.every((facet) => feed.stamps[facet] === this.controls.stamps[facet]) ? feed : undefined;
  }

  /** @param {any} message */
  take(message) {
    if (message.feed === "reply") {
      this.#awaited.get(message.id)?.(message);
      this.#awaited.delete(message.id);
      return;
    }
    const wasReady = this.isReady;
    const arrays = ["x", "z"].filter((key) => key in message).map((key) => [key, unpack(message[key])]);
    Object.assign(this.feeds, { [message.feed]: { ...message, ...Object.fromEntries(arrays) } });
    if (message.error) this.tell(message.error.message);
    this.#changed(wasReady ? message.feed : "words");
  }

  connected() {
    this.isConnected = true;
    this.#changed("link");
    this.send({ do: "hello" });
  }

  disconnected() {
    this.isConnected = false;
    for (const resolve of this.#awaited.values()) resolve({ error: { message: this.word("offline") } });
    this.#awaited.clear();
    this.#changed("link");
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.#changed("notice");
  }

  /** @param {Store["hover"]} hover */
  pointAt(hover) {
    this.hover = hover;
    this.redraw();
  }

  /** A name for the edits that are undone together. */
  gesture() {
    return `${this.#self}.${++this.#serial}`;
  }

  /**
   * Edits go one at a time and in order. One that still waits gives way to the next of its gesture.
   * @param {Edit} edit
   * @returns {Promise<Reply>}
   */
  send(edit) {
    if (["undo", "redo", "example"].includes(edit.do)) this.jumps++;
    const last = this.#queue.at(-1);
    if (edit.gesture && last?.edit.gesture === edit.gesture) this.#queue.pop()?.resolve({ dropped: true });
    return new Promise((resolve) => {
      this.#queue.push({ edit, resolve });
      this.#drain();
    });
  }

  /**
   * As `send`, for an edit with no field of its own in which a refusal could be shown.
   * @param {Edit} edit
   */
  async act(edit) {
    const reply = await this.send(edit);
    if (reply.error) this.tell(reply.error.message);
    return reply;
  }

  /**
   * A question that may be slow, so that edits do not wait for it.
   * @param {object} fields
   * @returns {Promise<Reply>}
   */
  ask(fields) {
    if (!this.isConnected) return Promise.resolve({ error: { message: this.word("offline") } });
    const id = this.gesture();
    return new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      this.#post({ ...fields, id });
    });
  }

  async #drain() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const rest = next.edit.held && new Promise((resolve) => setTimeout(resolve, this.#beat));
      next.resolve(await this.ask(next.edit));
      await rest;
    }
    this.#isSending = false;
  }

  /**
   * Calls `update` when one of these has changed, or the language has.
   * @param {Topic[]} topics
   * @param {() => void} update
   */
  watch(topics, update) {
    this.#watchers.push({ topics, update });
  }

  /** @param {() => void} paint */
  onFrame(paint) {
    this.#painters.push(paint);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.isReady) for (const paint of this.#painters) paint();
    });
  }

  /** @param {Topic} topic */
  #changed(topic) {
    if (!this.isReady) return;
    for (const { topics, update } of this.#watchers) if (topic === "words" || topics.includes(topic)) update();
    this.redraw();
  }
}
