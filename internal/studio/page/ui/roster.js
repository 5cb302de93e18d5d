import { h } from "../lib/preact/preact.js";
import { useRef } from "../lib/preact/hooks.js";
import { Empty, SearchBox } from "./controls.js";
import { VirtualList } from "./list.js";
import { count } from "./numbers.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */

/**
 * A sidebar that lists what a search has left of a file's frames, clips or glyphs.
 * @param {{noun: string, total: number, found: any[], selected?: any, query: string, onQuery: (query: string) => unknown,
 *   row: (item: any) => {title: string, note: ComponentChildren, picture: ComponentChildren},
 *   onSelect: (item: any) => unknown, onActivate?: (item: any) => unknown}} props
 */
export function Roster({ noun, total, found, selected, query, onQuery, row, onSelect, onActivate }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (!found.length || event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    onSelect(found[0]);
    /** @type {HTMLElement | undefined} */ (element.current?.querySelector(".list"))?.focus();
  };
  const rowAt = (/** @type {number} */ i) => {
    const { title, note, picture } = row(found[i]);
    return [
      h("span", { class: "roster-picture" }, picture),
      h("span", { class: "roster-text", title }, h("span", null, title), h("span", { class: "faint" }, note)),
    ];
  };
  return h(
    "aside",
    { ref: element, class: "sidebar roster" },
    h("div", { class: "roster-top" }, h(SearchBox, { label: `Search ${noun}s`, value: query, onInput: onQuery, onKeyDown })),
    found.length === 0
      ? h(Empty, { icon: "search" }, `No ${noun}s${query ? " match" : ""}.`)
      : h(VirtualList, {
          label: `List of ${noun}s`, count: found.length, rowHeight: 40, row: rowAt, cursor: found.indexOf(selected),
          onCursor: (i) => onSelect(found[i]), onActivate: (i) => onActivate?.(found[i]),
        }),
    h("p", { class: "roster-count" }, query && `${found.length.toLocaleString("en")} of `, count(total, noun)),
  );
}

/**
 * Returns a test of whether a text holds every word of a query, in any letter case.
 * @param {string} query
 */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/);
  return (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
}
