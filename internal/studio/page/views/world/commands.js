// The edits of a world, and the keys that make them.

import { go } from "../../core/route.js";
import { toastError } from "../../ui/toast.js";
import { nameOf } from "./model.js";

/** @import { Editor, PieceName, Settings } from "./model.js" */

/** How far from their originals copies appear, in the stage's pixels. */
const COPY_OFFSET = 24;

/** @type {{tool: Settings["tool"], title: string, icon: string, key: string, edits?: boolean}[]} */
export const TOOLS = [
  { tool: "select", title: "Select", icon: "pointer", key: "v" },
  { tool: "land", title: "Land", icon: "world", key: "l", edits: true },
  { tool: "plant", title: "Plant", icon: "plant", key: "p", edits: true },
  { tool: "path", title: "Path", icon: "route", key: "r" },
];

/**
 * Makes an edit, and selects the pieces that it answers with.
 * @param {Editor} editor
 * @param {string} action
 * @param {object} args
 */
export async function editAndSelect({ doc, set }, action, args) {
  const selection = await doc.edit(action, args);
  if (selection) set({ selection });
}

/**
 * Gives every selected piece the same values.
 * @param {Editor} editor
 * @param {object} values
 * @param {string} [gesture]
 */
export function setSelected({ doc, selected }, values, gesture) {
  return doc.edit("world.set", { changes: selected.map((piece) => ({ ...nameOf(piece), ...values })) }, gesture);
}

/** @param {Editor} editor */
export function removeSelected({ doc, settings, set }) {
  if (!settings.selection.length) return;
  set({ selection: [] }); // at once, or a held key would remove the pieces that take their places
  doc.edit("world.remove", { pieces: settings.selection });
}

/** @param {Editor} editor */
export function copySelected(editor) {
  const { settings, camera, world } = editor;
  const step = settings.snap ? world.cell.x : 1;
  const dx = Math.ceil(COPY_OFFSET / camera.zoom / step) * step;
  if (settings.selection.length) editAndSelect(editor, "world.copy", { pieces: settings.selection, dx, dy: -dx });
}

/**
 * Raises the one selected land, or lowers it.
 * @param {Editor} editor
 * @param {number} by
 */
export function restack({ doc, world, settings: { selection }, set }, by) {
  if (selection.length !== 1 || !selection[0].land) return;
  const [from, to] = [selection[0].index, selection[0].index + by];
  if (!world.lands[to]) return;
  set({ selection: [{ land: true, index: to }] });
  doc.edit("world.restack", { from, to });
}

/**
 * @param {Editor} editor
 * @param {PieceName} piece
 */
export function showSource({ doc }, piece) {
  doc.ask("world.locate", nameOf(piece)).then(({ file, line }) => go({ file, view: "source", line }), toastError);
}

/**
 * Returns what a key does, if anything.
 * @param {Editor} editor
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
export function commandFor(editor, event) {
  const { settings, set, world } = editor;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return key === "d" ? () => copySelected(editor) : undefined;
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
  if (way && editor.selected.length && /** @type {Element} */ (event.target).matches(".stage-surface")) {
    const step = (settings.snap ? world.cell.x : 1) * (event.shiftKey ? 10 : 1);
    return () => setSelected(editor, { dx: way[0] * step, dy: way[1] * step });
  }
  const chosen = TOOLS.find((tool) => tool.key === key && (world.editable || !tool.edits));
  if (chosen) return () => set({ tool: chosen.tool });
  return {
    g: () => set({ grid: !settings.grid }),
    Delete: () => removeSelected(editor),
    Backspace: () => removeSelected(editor),
    "]": () => restack(editor, 1),
    "[": () => restack(editor, -1),
    Escape: () => set(settings.tool === "path" && settings.from ? { from: undefined, to: undefined } : { tool: "select", selection: [] }),
  }[key];
}
