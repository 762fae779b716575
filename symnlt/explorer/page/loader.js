// The way in. A widget is given one module's text, so the others come as text too, and become modules here.

/**
 * @param {Record<string, string>} sources the text of each module, by its name
 * @param {string} entry
 * @returns {Promise<any>}
 */
async function load(sources, entry) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const address = (name) => {
    addresses[name] ??= URL.createObjectURL(
      new Blob([sources[name].replace(/from "\.\/(\w+\.js)";/g, (_, other) => `from "${address(other)}";`)], {
        type: "text/javascript",
      }),
    );
    return addresses[name];
  };
  try {
    return await import(address(entry));
  } finally {
    Object.values(addresses).forEach(URL.revokeObjectURL);
  }
}

export default {
  /** @param {{model: import("./notebook.js").Model, el: HTMLElement}} context */
  async render({ model, el }) {
    return (await load(model.get("_modules"), "notebook.js")).start(el, model);
  },
};
