import { h } from "../../lib/preact/preact.js";
import { useLayoutEffect, useRef } from "../../lib/preact/hooks.js";
import { Select, TextBox } from "../../ui/controls.js";
import { formatBytes } from "../../ui/facts.js";
import { Icon } from "../../ui/icons.js";
import { count } from "../../ui/numbers.js";
import { isContainer } from "./outline.js";

/** @import { Row } from "./outline.js" */

/** @typedef {"key" | "value"} Cell */

/** @type {Record<string, string>} */
export const KIND_NAMES = { dict: "Dictionary", array: "Array", string: "String", integer: "Integer", real: "Real", bool: "Boolean", date: "Date", data: "Data", uid: "UID" };

const INDENT = 16;
const MAX_INDENTS = 16;

/**
 * @typedef {object} RowProps
 * @property {Row} row
 * @property {string} query
 * @property {string[]} [kinds] the types on offer, in the selected row
 * @property {Cell} [editing]
 * @property {() => unknown} onToggle
 * @property {(cell?: Cell) => unknown} onEdit starts editing a cell, or ends it
 * @property {(action: string, text: string) => unknown} onChange
 * @property {(kind: string) => unknown} onRetype
 */

/** @param {RowProps} props */
export function TreeRow({ row, query, kinds, editing, onToggle, onEdit, onChange, onRetype }) {
  const { path, keyed, kind, text, open } = row;
  const step = path[path.length - 1];
  const box = (/** @type {string} */ label, /** @type {string} */ value, /** @type {string} */ action) =>
    h(CellBox, { label, value, onCommit: (typed) => onChange(action, typed), onDone: () => onEdit(undefined) });
  const onTwist = (/** @type {Event} */ event) => {
    event.stopPropagation();
    onToggle();
  };
  return h(
    "div",
    { class: "plist-row", "data-path": path.join(":") },
    h(
      "div",
      { class: "plist-key", style: { paddingLeft: `${6 + Math.min(path.length, MAX_INDENTS) * INDENT}px` } },
      h("span", { class: "plist-twist", onClick: isContainer(row) ? onTwist : undefined }, isContainer(row) && row.count > 0 && h(Icon, { name: open ? "down" : "right" })),
      editing === "key"
        ? box("Key", step, "tree.rename")
        : h("span", { class: `plist-text ${keyed ? "" : "faint"}`, onDblClick: () => onEdit("key") }, keyed ? marked(step, query) : path.length ? `Item ${step}` : "Root"),
    ),
    h(
      "div",
      { class: "plist-kind" },
      kinds ? h(Select, { label: "Type", value: kind, options: [...new Set([...kinds, kind])].map((name) => /** @type {[string, string]} */ ([name, KIND_NAMES[name]])), onChange: onRetype }) : KIND_NAMES[kind],
    ),
    h(
      "div",
      { class: `plist-value ${kind}`, onDblClick: () => editing || kind === "bool" || onEdit("value") },
      kind === "bool" && h("input", { type: "checkbox", tabIndex: -1, "aria-label": "Value", checked: text === "true", onChange: () => onEdit("value") }),
      editing === "value" ? box("Value", text, "tree.set") : h("span", { class: "plist-text" }, valueText(row, query)),
    ),
  );
}

/**
 * @param {Row} row
 * @param {string} query
 */
function valueText({ kind, text, cut, count: size }, query) {
  if (kind === "dict") return count(size, "key");
  if (kind === "array") return count(size, "item");
  if (kind === "data") return `${formatBytes(size)}  ${text}`;
  return [marked(text.replace(/\r\n?|\n/g, "↵"), query), cut && "…"];
}

/**
 * @param {string} text
 * @param {string} query
 */
function marked(text, query) {
  const at = query ? text.toLowerCase().indexOf(query.toLowerCase()) : -1;
  return at < 0 ? text : [text.slice(0, at), h("mark", null, text.slice(at, at + query.length)), text.slice(at + query.length)];
}

/** @param {{label: string, value: string, onCommit: (text: string) => unknown, onDone: () => unknown}} props */
function CellBox({ label, value, onCommit, onDone }) {
  const holder = useRef(/** @type {HTMLSpanElement | null} */ (null));
  useLayoutEffect(() => {
    const input = holder.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, []);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if ((event.key === "Enter" || event.key === "Escape") && !event.isComposing) /** @type {HTMLElement | undefined} */ (holder.current?.closest(".list"))?.focus();
  };
  const onClick = (/** @type {Event} */ event) => event.stopPropagation();
  return h("span", { ref: holder, class: "plist-box", onfocusout: onDone, onClick }, h(TextBox, { label, value, onCommit, onKeyDown }));
}
