import { h } from "../lib/preact/preact.js";
import { documentOf, documents } from "../core/document.js";
import { unsaved } from "../core/rescue.js";
import { route } from "../core/route.js";
import { openDialog } from "../ui/dialog.js";
import { save, saveAs } from "./commands.js";
import { preferences, toggleProblems } from "./preferences.js";

/** @import { Doc } from "../core/document.js" */

/** What this system calls the key of shortcuts. */
export const MOD = /Mac/.test(navigator.userAgent) ? "⌘" : "Ctrl+";

const HELP = [
  [`${MOD}P`, "Find a file"],
  [`${MOD}S`, "Save"],
  [`${MOD}Shift+S`, "Save as"],
  [`${MOD}Z`, "Undo"],
  [`${MOD}Shift+Z`, "Redo"],
  [`${MOD}B`, "Show or hide the files"],
  [`${MOD}J`, "Show or hide the problems"],
  ["Arrows", "Pan a preview, move a handle or a slider, step a number"],
  ["+  -  1  0", "Zoom in, out, to actual size, to fit"],
  ["Space  .  R", "Play or pause, step, restart an effect"],
  ["?", "This list"],
];

export function showKeys() {
  openDialog("Keyboard", () => h("dl", { class: "keys" }, HELP.map(([keys, what]) => [h("dt", null, h("kbd", null, keys)), h("dd", null, what)])));
}

/** @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches("input[type=text], input[type=search], textarea, select");
}

/**
 * Hands over what is half typed in a box first, as leaving the box would.
 * @param {(doc: Doc) => unknown} command
 */
function onDocument(command) {
  const box = document.activeElement;
  if (box instanceof HTMLElement && box.dataset.typed) {
    box.blur();
    box.focus();
  }
  const { file } = route.value.place;
  if (file) command(documentOf(file));
}

function findFile() {
  preferences.set({ treeOpen: true });
  setTimeout(() => /** @type {HTMLInputElement | null} */ (document.querySelector(".tree input"))?.select());
}

/** @type {Record<string, (() => unknown) | undefined>} */
const SHORTCUTS = {
  s: () => onDocument(save),
  S: () => onDocument(saveAs),
  z: () => onDocument((doc) => doc.edit("undo")),
  Z: () => onDocument((doc) => doc.edit("redo")),
  y: () => onDocument((doc) => doc.edit("redo")),
  p: findFile,
  b: () => preferences.set({ treeOpen: !preferences.value.treeOpen }),
  j: toggleProblems,
};

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (document.querySelector("dialog") || event.altKey) return;
  if (!event.ctrlKey && !event.metaKey) {
    if (event.key === "?" && !isTyping(event)) showKeys();
    return;
  }
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", ""); // by place, on a layout that is not Latin
  const key = event.shiftKey ? letter.toUpperCase() : letter.toLowerCase();
  const undoesTyping = /[zy]/i.test(key) && event.target instanceof Element && event.target.matches("[data-typed], [type=search], textarea:not([data-wraps])");
  if (!SHORTCUTS[key] || undoesTyping) return;
  event.preventDefault();
  SHORTCUTS[key]();
}

export function listenForKeys() {
  addEventListener("keydown", onKeyDown);
  addEventListener("beforeunload", (event) => {
    if (unsaved.value.drafts.length || [...documents.values()].some((doc) => doc.state.value.dirty)) event.preventDefault();
  });
}
