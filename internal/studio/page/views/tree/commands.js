// What the tree's buttons and keys do.

import { h } from "../../lib/preact/preact.js";
import { useState } from "../../lib/preact/hooks.js";
import { problemsOf } from "../../core/api.js";
import { Button, valueOf } from "../../ui/controls.js";
import { choose, openDialog } from "../../ui/dialog.js";
import { count } from "../../ui/numbers.js";
import { Problems } from "../../ui/problems.js";
import { toastError } from "../../ui/toast.js";
import { isContainer } from "./outline.js";
import { KIND_NAMES } from "./row.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */
/** @import { Row, useOutline } from "./outline.js" */
/** @import { Cell } from "./row.js" */

/** @typedef {{path: string[], cell: Cell}} Editing */

/**
 * @param {Doc} doc
 * @param {ReturnType<typeof useOutline>} outline
 * @param {(editing?: Editing) => void} setEditing
 */
export function treeCommands(doc, outline, setEditing) {
  /** @type {(row: Row, action: string, text?: string) => Promise<void>} */
  const change = async (row, action, text) => {
    const path = await doc.edit(action, { path: row.path, text });
    if (path && action === "tree.rename") outline.reveal(path, row.open);
    if (path && action === "tree.delete") outline.select({ path });
  };
  return {
    change,

    /** @type {(row: Row, cell?: Cell, roomy?: boolean) => unknown} */
    edit(row, cell, roomy = false) {
      if (!cell) return setEditing(undefined);
      if (cell === "key" && row.keyed) return setEditing({ path: row.path, cell });
      if (isContainer(row)) return outline.toggle(row);
      if (row.kind === "bool") return change(row, "tree.set", String(row.text !== "true"));
      // A box of one line would drop what it cannot show.
      return roomy || row.cut || /[\r\n]/.test(row.text) ? editAtLength(doc, row) : setEditing({ path: row.path, cell: "value" });
    },

    /** @type {(row: Row, kind: string) => Promise<void>} */
    async retype(row, kind) {
      const drops = isContainer(row) && row.count > 0 && kind !== "dict" && kind !== "array";
      const warning = `The type ${KIND_NAMES[kind]} cannot hold the ${count(row.count, "value")} inside this one.`;
      if (!drops || (await choose("Drop what is inside?", warning, [["yes", "Change the type", "danger"]]))) await change(row, "tree.retype", kind);
    },

    /** A new value goes inside a container that is open or empty, and else after the row. @type {(row: Row, copy: boolean) => Promise<void>} */
    async add(row, copy) {
      const inside = !copy && isContainer(row) && (row.open || row.count === 0 || row.path.length === 0);
      const path = await doc.edit("tree.add", { path: row.path, inside, copy });
      if (!path) return;
      outline.reveal(path);
      const keyed = inside ? row.kind === "dict" : row.keyed;
      if (keyed || !copy) setEditing({ path, cell: keyed ? "key" : "value" });
    },
  };
}

/**
 * @param {Doc} doc
 * @param {Row} row
 */
async function editAtLength(doc, { path, kind }) {
  const text = await doc.ask("tree.text", { path }).catch(toastError);
  const onApply = (/** @type {string} */ typed) => doc.change("tree.set", { path, text: typed });
  if (text !== undefined) await openDialog(path.at(-1) ?? "Root", (close) => h(LongText, { text, label: kind === "data" ? "Value, in base64" : "Value", onApply, close }));
}

/** @param {{text: string, label: string, onApply: (text: string) => Promise<unknown>, close: () => void}} props */
function LongText({ text, label, onApply, close }) {
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  const [problems, setProblems] = useState(/** @type {Problem[] | undefined} */ (undefined));
  // A text area knows only line feeds.
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const apply = () => (typed === undefined ? close() : onApply(typed.replaceAll("\n", lineEnd)).then(close, (error) => setProblems(problemsOf(error))));
  return h(
    "div",
    { class: "plist-long" },
    h("label", { class: "stacked" }, label, h("textarea", { "aria-label": "Long value", rows: 14, spellcheck: false, value: typed ?? text, onInput: (/** @type {Event} */ event) => setTyped(valueOf(event)) })),
    h(Problems, { problems }),
    h("footer", null, h(Button, { label: "Cancel", onClick: close }, "Cancel"), h(Button, { label: "Apply", look: "primary", onClick: apply }, "Apply")),
  );
}
