import { h } from "../../lib/preact/preact.js";
import { useEffect, useRef, useState } from "../../lib/preact/hooks.js";
import { addressOf } from "../../core/route.js";
import { MOD } from "../../shell/keys.js";
import { Button, SearchBox } from "../../ui/controls.js";
import { Notices, Unloaded } from "../../ui/facts.js";
import { VirtualList } from "../../ui/list.js";
import { toastError } from "../../ui/toast.js";
import { treeCommands } from "./commands.js";
import { isContainer, samePath, useOutline } from "./outline.js";
import { TreeRow } from "./row.js";

/** @import { View, ViewProps } from "../../core/views.js" */
/** @import { Editing } from "./commands.js" */
/** @import { Row } from "./outline.js" */

/**
 * Any property list, as rows that are edited in place.
 * @param {ViewProps} props
 */
function TreeView({ doc, file, place }) {
  const outline = useOutline(doc);
  const { data, problems, shape, cursor, current } = outline;
  const [editing, setEditing] = useState(/** @type {Editing | undefined} */ (undefined));
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const heldKey = useRef("");
  useEffect(() => void (place.line && doc.ask("tree.pathAt", { line: place.line }).then(outline.reveal, toastError)), [place]);
  if (!data || problems) return h(Unloaded, { problems });

  const { change, edit, retype, add } = treeCommands(doc, outline, setEditing);
  const focus = (/** @type {string} */ selector) => /** @type {HTMLElement | null | undefined} */ (element.current?.querySelector(selector))?.focus();
  const remove = (/** @type {Row} */ row) => row.path.length > 0 && change(row, "tree.delete");
  const duplicate = (/** @type {Row} */ row) => row.path.length > 0 && add(row, true);
  /** @type {Record<string, ((row: Row) => unknown) | undefined>} */
  const keys = {
    Enter: (row) => edit(row, "value"),
    "Shift+Enter": (row) => edit(row, "value", true),
    F2: (row) => edit(row, "key"),
    Delete: remove,
    "Mod+Backspace": remove,
    Insert: (row) => add(row, false),
    "+": (row) => add(row, false),
    "Mod+d": duplicate,
    "Mod+f": () => focus(".search input"),
    ArrowRight: (row) => isContainer(row) && row.count > 0 && (row.open ? outline.select({ at: cursor + 1 }) : outline.toggle(row)),
    ArrowLeft: (row) => (isContainer(row) && row.open && row.count > 0 ? outline.toggle(row) : outline.select({ at: Math.max(row.parent, 0) })),
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const name = (event.ctrlKey || event.metaKey ? "Mod+" : event.shiftKey && event.key === "Enter" ? "Shift+" : "") + event.key;
    const command = keys[name];
    if (!command) return;
    event.preventDefault();
    if (current) command(current);
    else if (command !== remove) heldKey.current = name;
  };
  // A key pressed while rows were on their way takes effect when they arrive. Nothing is deleted unseen.
  if (current && heldKey.current) {
    const command = keys[heldKey.current];
    heldKey.current = "";
    queueMicrotask(() => command?.(current));
  }
  const rowAt = (/** @type {number} */ i) => {
    const row = outline.rowAt(i);
    return (
      row &&
      h(TreeRow, {
        row, query: shape.query, kinds: i === cursor ? data.kinds : undefined, editing: editing && samePath(editing.path, row.path) ? editing.cell : undefined,
        onToggle: () => outline.toggle(row), onEdit: (cell) => edit(row, cell), onChange: (action, text) => change(row, action, text), onRetype: (kind) => retype(row, kind),
      })
    );
  };
  const onSearchKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    outline.select({ at: data.from + Math.max(0, data.rows.findIndex((row) => row.match)) });
    focus(".list");
  };
  const command = (/** @type {(row: Row) => unknown} */ run) => () => {
    focus(".list");
    if (current) run(current);
  };
  const { path, line } = current ?? data.selected;
  return h(
    "div",
    { ref: element, class: "column plist", "aria-busy": !current },
    h(
      "div",
      { class: "toolbar" },
      h(SearchBox, { label: "Search keys and values", value: shape.query, onInput: outline.search, onKeyDown: onSearchKey }),
      data.shape.query && h("span", { class: "faint plist-matches", role: "status" }, `${data.matches.toLocaleString("en")} found`),
      h("span", { class: "spacer" }),
      h(Button, { look: "quiet", label: "Expand all", onClick: () => outline.openAll(true) }, "Expand all"),
      h(Button, { look: "quiet", label: "Collapse all", onClick: () => outline.openAll(false) }, "Collapse all"),
      h("span", { class: "divider" }),
      h(Button, { icon: "plus", label: "Add a value", keys: "+", onClick: command((row) => add(row, false)) }, "Add"),
      h(Button, { icon: "copy", label: "Duplicate", keys: `${MOD}D`, disabled: path.length === 0, onClick: command(duplicate) }, "Duplicate"),
      h(Button, { icon: "trash", label: "Delete", keys: "Del", disabled: path.length === 0, onClick: command(remove) }, "Delete"),
    ),
    h(Notices, { problems: file.faults }),
    h("div", { class: "plist-row plist-heads faint" }, h("div", { class: "plist-key" }, "Key"), h("div", { class: "plist-kind" }, "Type"), h("div", { class: "plist-value" }, "Value")),
    h(VirtualList, { label: "Values", count: data.total, rowHeight: 26, row: rowAt, cursor, onCursor: (at) => outline.select({ at }), onKeyDown }),
    h(
      "div",
      { class: "plist-foot faint" },
      h("span", { class: "plist-text" }, path.join(" › ") || "Root"),
      h("span", { class: "plist-hints" }, h("kbd", null, "Enter"), "edit", h("kbd", null, "F2"), "rename"),
      line > 0 && h("a", { href: addressOf({ file: doc.name, view: "source", line }) }, `line ${line.toLocaleString("en")}`),
      h("span", { class: "badge" }, [data.format, data.encoding].filter(Boolean).join(", ")),
    ),
  );
}

/** @type {View} */
export default { id: "tree", title: "Tree", rank: 50, accepts: (file) => file.plist, repairs: true, component: TreeView };
