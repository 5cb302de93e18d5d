import { h } from "../../lib/preact/preact.js";
import { useMemo } from "../../lib/preact/hooks.js";
import { Button, Empty, SearchBox, Select, optionsOf } from "../../ui/controls.js";
import { askText } from "../../ui/dialog.js";
import { VirtualList } from "../../ui/list.js";

/** @import { Config } from "./model.js" */

/** @typedef {{name: string, parent?: string, file: string}} Listed */
/** @typedef {Listed | {file: string, name?: undefined, count: number}} Row A section, or the heading of a file. */

/**
 * Groups the sections by file, with the open one first.
 * @param {Listed[]} sections
 * @param {string} first
 * @returns {Row[]}
 */
export function rowsOf(sections, first) {
  const files = [...Map.groupBy(sections, ({ file }) => file)].sort(([a], [b]) => Number(b === first) - Number(a === first));
  return files.flatMap(([file, all]) => [{ file, count: all.length }, ...all]);
}

/**
 * @param {{config: Config, entries: string[], onEntry: (entry: string) => void, sections: Listed[], search: string,
 *   onSearch: (text: string) => void, current?: string, onChoose: (name: string) => void}} props
 */
export function Sections({ config: { doc, entry }, entries, onEntry, sections, search, onSearch, current, onChoose }) {
  const rows = useMemo(() => rowsOf(sections, doc.name), [sections]);
  const cursor = rows.findIndex(({ name }) => name !== undefined && name === current);
  const onCursor = (/** @type {number} */ i) => {
    const { name } = rows[i].name === undefined ? rows[i === cursor - 1 && i > 0 ? i - 1 : i + 1] : rows[i]; // past a heading
    if (name !== undefined) onChoose(name);
  };
  const row = (/** @type {number} */ i) => {
    const one = rows[i];
    if (one.name === undefined) return h("div", { class: "config-file", title: one.file }, h("span", null, one.file.split("/").at(-1) || "built in"), h("span", { class: "badge" }, one.count));
    return h("div", { class: "config-name", "aria-label": `[${one.name}]` }, one.name, one.parent && h("span", { class: "faint" }, `@${one.parent}`));
  };
  const add = async () => {
    const name = await askText("New section", "Name", search, "Add");
    if (name) onChoose(name);
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const best = sections.find(({ name }) => name.toLowerCase() === search.toLowerCase()) ?? rows[1];
    if (event.key === "Enter" && best?.name) onChoose(best.name);
  };
  return h(
    "div",
    { class: "sidebar config-sections" },
    h("div", { class: "toolbar" }, h(SearchBox, { label: "Search", value: search, onInput: onSearch, onKeyDown }), h(Button, { icon: "plus", label: "New section", onClick: add })),
    rows.length ? h(VirtualList, { label: "Sections", count: rows.length, rowHeight: 26, row, cursor, onCursor }) : h(Empty, { icon: "search" }, search ? "Nothing matches." : "No sections yet."),
    entries.length > 1 &&
      h("div", { class: "toolbar below", title: "The file that the game loads, which decides what parents and references there are" },
        h("span", { class: "faint" }, "Read as"),
        h(Select, { label: "Read as", value: entry, options: optionsOf(entries, (name) => (name === doc.name ? "this file alone" : `part of ${name.split("/").at(-1)}`)), onChange: onEntry })),
  );
}
