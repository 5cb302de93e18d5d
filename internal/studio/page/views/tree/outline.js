// Which rows a property list has, of which the page holds only those near what it shows.

import { useState } from "../../lib/preact/hooks.js";
import { useAnswer, useMemory } from "../../core/document.js";

/** @import { Doc } from "../../core/document.js" */

/**
 * @typedef {object} Row
 * @property {string[]} path
 * @property {number} parent its container's row
 * @property {boolean} keyed whether it stands in a dictionary
 * @property {string} kind
 * @property {string} text
 * @property {boolean} cut whether there is more text
 * @property {number} count a container's values, or the bytes of data
 * @property {boolean} open
 * @property {boolean} match
 * @property {number} line
 */

/** @typedef {{query: string, all: boolean, toggled: {path: string[], open: boolean}[]}} Shape */
/** @typedef {{at?: number, path?: string[]}} Selection A row by its number or, across a change, by its path. */
/**
 * @typedef {{total: number, matches: number, from: number, rows: Row[], at: number, selected: Row,
 *   format: string, encoding: string, kinds: string[], shape: Shape, selection: Selection, revision: number}} Answer
 */

const HELD_ROWS = 400;

/** @param {Row} row */
export const isContainer = ({ kind }) => kind === "dict" || kind === "array";

/**
 * @param {string[]} a
 * @param {string[]} b
 */
export const samePath = (a, b) => a.length === b.length && a.every((step, i) => step === b[i]);

/**
 * Returns a shape in which some containers are open, or shut.
 * @param {Shape} shape
 * @param {string[][]} paths
 * @param {boolean} open
 * @returns {Shape}
 */
function toggling(shape, paths, open) {
  const others = shape.toggled.filter(({ path }) => !paths.some((changed) => samePath(path, changed)));
  return { ...shape, toggled: [...others, ...paths.map((path) => ({ path, open }))] };
}

/** @param {string[]} path */
const ancestorsOf = (path) => path.map((_, depth) => path.slice(0, depth));

/** @param {Doc} doc */
export function useOutline(doc) {
  const [shape, setShape] = useMemory(doc, "tree shape", /** @type {Shape} */ ({ query: "", all: false, toggled: [] }));
  const [selection, select] = useMemory(doc, "tree selection", /** @type {Selection} */ ({ at: 0 }));
  const [from, setFrom] = useState(0);
  const { revision } = doc.state.value;
  /** @type {() => Promise<Answer>} */
  const ask = async () => ({ ...(await doc.ask("tree.rows", { ...shape, ...selection, from, count: HELD_ROWS })), shape, selection, revision });
  const { data, problems } = useAnswer(doc, ask, [shape, selection, from]);
  const held = (/** @type {number} */ i) => data?.rows[i - data.from];
  const cursor = Math.min(selection.at ?? data?.at ?? 0, (data?.total ?? 1) - 1);
  // Nothing is current while rows are on their way, so that no command falls on the wrong one.
  const current = data?.shape !== shape || data.revision !== revision ? undefined : data.selection === selection ? data.selected : held(selection.at ?? -1);

  const reshape = (/** @type {Shape} */ next, /** @type {string[]} */ path) => {
    setShape(next);
    select({ path });
  };
  const selectedPath = current?.path ?? selection.path ?? [];
  return {
    data, problems, shape, cursor, current, select,
    /** Returns a row if it is held, and else sends for it. */
    rowAt(/** @type {number} */ i) {
      if (!held(i) && (i < from || i >= from + HELD_ROWS)) queueMicrotask(() => setFrom(Math.max(0, i - HELD_ROWS / 2)));
      return held(i);
    },
    toggle: (/** @type {Row} */ row) => reshape(toggling(shape, [row.path], !row.open), row.path),
    openAll: (/** @type {boolean} */ all) => reshape({ ...shape, all, toggled: [] }, selectedPath),
    /** Ending a search leaves the selected row in sight. */
    search(/** @type {string} */ query) {
      const next = { query, all: false, toggled: [] };
      reshape(query ? next : toggling(next, ancestorsOf(selectedPath), true), query ? [] : selectedPath);
    },
    /** Selects a value that may have no row yet. With `inside`, it is opened too. */
    reveal(/** @type {string[]} */ path, inside = false) {
      reshape(toggling(shape, [...ancestorsOf(path), ...(inside ? [path] : [])], true), path);
    },
  };
}
