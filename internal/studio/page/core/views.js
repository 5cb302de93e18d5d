/** @import { ComponentType } from "../lib/preact/preact.js" */
/** @import { Problem } from "./api.js" */
/** @import { Doc } from "./document.js" */
/** @import { Place } from "./route.js" */

/**
 * @typedef {object} OpenFile
 * @property {string} name
 * @property {string} kind as `copra ls` names it, or empty
 * @property {boolean} plist whether it parses as a property list, whatever its kind
 * @property {number} size
 * @property {Problem[]} faults what stops it from loading as its kind
 */

/** @typedef {{doc: Doc, file: OpenFile, place: Place}} ViewProps */

/**
 * @typedef {object} View The default export of views/NAME/view.js.
 * @property {string} id its name in addresses
 * @property {string} title
 * @property {number} rank the lowest opens first: 10 for a kind's own view, 50 for a general one
 * @property {(file: OpenFile) => boolean} accepts
 * @property {boolean} [repairs] it also opens a file with faults, which otherwise opens to its source
 * @property {ComponentType<ViewProps>} component made anew for each file
 */

/**
 * @typedef {object} Starter Something new that the start page and the New button offer.
 *   A view's module may export a list of them as `starters`.
 * @property {string} title
 * @property {string} hint
 * @property {string} icon
 * @property {() => unknown} run
 */

/** @type {View[]} */
const views = [];

/** @type {Starter[]} */
export const starters = [];

/** @param {string[]} addresses */
export async function loadViews(addresses) {
  for (const module of await Promise.all(addresses.map((address) => import(address)))) {
    views.push(module.default);
    starters.push(...(module.starters ?? []));
  }
  views.sort((a, b) => a.rank - b.rank);
}

/** @param {OpenFile} file */
export function viewsFor(file) {
  return views.filter((view) => view.accepts(file) && (view.repairs || file.faults.length === 0));
}
