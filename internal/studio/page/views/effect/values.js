import { useRef, useState } from "../../lib/preact/hooks.js";
import { useAnswer } from "../../core/document.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */

/** @typedef {Record<string, number>} Values By the keys of a plist, in the file's units: y up, degrees. */
/** @typedef {{key: string, label: string, unit?: string, group: string, type: string, min: number, max: number, varianceOf?: string}} Property */

/**
 * @typedef {object} Effect
 * @property {Property[]} properties those that the file can carry
 * @property {Values} values
 * @property {number} ticks its length in sixtieths of a second
 * @property {{name: string, file: string, width: number, height: number, id: number}} texture
 * @property {Problem[]} problems
 * @property {(changes: Values, gesture?: string) => void} set
 */

/**
 * Returns the effect with the user's latest values, which the server may not have answered for yet.
 * @param {Doc} doc
 * @returns {{effect?: Effect, problems?: Problem[]}}
 */
export function useEffectFile(doc) {
  /** `revision` is the document's once the edit has been made. */
  const [pending, setPending] = useState(/** @type {{changes: Values, gesture?: string, revision: number}[]} */ ([]));
  const read = async () => {
    const { revision } = doc.state.value;
    return { ...(await doc.ask("effect.read")), revision };
  };
  const { data, problems } = useAnswer(doc, read, []);
  const answered = useRef(0);
  answered.current = data?.revision ?? 0;
  if (!data) return { problems };

  const set = async (/** @type {Values} */ changes, /** @type {string | undefined} */ gesture) => {
    const edit = { changes, gesture, revision: Infinity };
    setPending((all) => [...all.filter((old) => old.revision > answered.current && !(gesture && old.gesture === gesture)), edit]);
    const made = (await doc.edit("effect.set", { values: changes }, gesture)) !== undefined;
    edit.revision = made ? doc.state.value.revision : 0;
    setPending((all) => all.filter((old) => old.revision > answered.current));
  };
  const ahead = pending.filter((edit) => edit.revision > data.revision).map((edit) => edit.changes);
  return { problems, effect: { ...data, values: Object.assign({}, data.values, ...ahead), set } };
}
