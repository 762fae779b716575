// The messages that Python sends. session.py lists the feeds, and captions.py and scenery.py fill them.

/** @typedef {{center: number[], half: number[]}} Window x = center + half · u, with each u from −1 to 1 */
/** @typedef {{message: string, text?: string, span?: [number, number]}} Refusal */
/** @typedef {{stamps: Record<string, number>, error?: Refusal}} Stamped */
/** @typedef {{colour: string, width: number, dashes: number[], marker: string, radius: number, opacity: number}} Look */
/** @typedef {{html: string, text: string}} Name */
/** @typedef {Name & {constant: boolean}} Term */
/** @typedef {{sort: string, text: string, listed: string, html: string, price: string, terms: Term[]}} FeatureMap */
/** @typedef {{style: string, paths: number[][][]}} Layer */
/** @typedef {{window: Window, layers: Layer[]}} Panel */
/** @typedef {{text: string, value: number, weights: number[] | null, kind: string | null}} Notch */
/** @typedef {{wrong: number, of: number, share: number}} Count */
/** @typedef {{degree: number, ein: number, eout: number | null, eval?: number}} TrendRow */

/**
 * @typedef {object} Controls
 * @property {string} equation
 * @property {string} origin changes when the weights are typed or fitted anew, and not when a slider moves
 * @property {boolean} framing whether the window is still to be chosen
 * @property {FeatureMap} map
 * @property {number} degree
 * @property {"" | "widened" | "cut"} remark
 * @property {string[]} axes
 * @property {Window} window
 * @property {number[]} weights
 * @property {boolean} inclusive
 * @property {Name[]} parameters
 * @property {{value: number, text: string, exact: boolean}[]} settings of the parameters, or else of the weights
 * @property {number} count of the points
 * @property {boolean} labelled
 * @property {number} aside points of another dimension
 * @property {[string, string] | null} labels what the data calls +1 and −1
 * @property {string[]} notes
 * @property {{method: string, penalty: number}} learner
 * @property {boolean} learning
 * @property {boolean} fitting
 * @property {string | null} problem
 * @property {{outcome: string, steps: number, margin: number | null, support: number[]} | null} model
 * @property {{step: number, steps: number, next: number | null} | null} walk through PLA's updates
 * @property {boolean} undo
 * @property {boolean} redo
 */

/**
 * @typedef {object} Contents
 * @property {Controls} controls
 * @property {{lang: string, words: Record<string, string>, limits: Record<string, number>, looks: Record<string, Look>}} words
 * @property {{kind: string | null, html: string}} kind
 * @property {{score: string, weights: string}} hypothesis
 * @property {{ein: Count | null, eout: Count | null}} errors
 * @property {{window: Window, side: number, z: Float64Array}} grid Φ at the nodes, one term after another
 * @property {{x: Float64Array, y: number[], z: Float64Array}} points
 * @property {{panel: Panel | null, notes: string[], description: string}} curve
 * @property {{html: string, kinds: string[]}} cases
 * @property {{sliders: Notch[][]}} notches
 * @property {{rows: TrendRow[], done: boolean}} trend
 */

/** @typedef {{[Feed in keyof Contents]?: Contents[Feed] & Stamped}} Feeds */

/**
 * @typedef {object} Reply
 * @property {Refusal} [error]
 * @property {boolean} [dropped] a newer edit of the same gesture took its place
 * @property {string} [html]
 * @property {string} [text]
 * @property {string} [needs] a file that the text reads
 * @property {string} [name]
 * @property {string} [content]
 */

export {};
