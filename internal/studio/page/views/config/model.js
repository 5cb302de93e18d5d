// What the server says of a config.

import { h } from "../../lib/preact/preact.js";
import { addressOf } from "../../core/route.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */

/** @typedef {{file: string, line: number, col: number}} Pos The file is empty for what is built in. */
/** @typedef {{section: string, key: string, step: string, text?: string, pos: Pos}} Hop */

/**
 * @typedef {object} Key
 * @property {string} key
 * @property {string} owner the section that assigns it
 * @property {string} raw what that section writes
 * @property {Pos} pos
 * @property {{text: string, section?: boolean}[]} items the first of the `count` that it resolves to
 * @property {number} count
 * @property {Hop[]} hops
 * @property {string} [color]
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} ConfigSection
 * @property {string} name
 * @property {boolean} exists
 * @property {Pos} pos
 * @property {string[] | null} parents
 * @property {string[] | null} heirs
 * @property {string[] | null} users
 * @property {Key[] | null} keys
 * @property {string[] | null} subjects the objects that show what it does
 * @property {string[] | null} suggestions
 */

/** @typedef {{doc: Doc, entry: string}} Config The entry is the file that the game loads. */

/** @param {{doc: Doc, name: string}} props */
export function SectionLink({ doc, name }) {
  return h("a", { href: addressOf({ file: doc.name, key: name }) }, name);
}

/** @param {{pos: Pos}} props */
export function PlaceLink({ pos: { file, line } }) {
  if (!line) return h("span", { class: "config-place" }, "built in");
  return h("a", { class: "config-place", title: `${file}:${line}`, href: addressOf({ file, view: "source", line }) }, `${file.split("/").at(-1)}:${line}`);
}
