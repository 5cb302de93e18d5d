import { h } from "../../lib/preact/preact.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../../lib/preact/hooks.js";
import { useQuery } from "../../core/document.js";
import { Empty, TextBox } from "../../ui/controls.js";
import { VirtualList } from "../../ui/list.js";
import { Problems } from "../../ui/problems.js";

/** @import { View, ViewProps } from "../../core/views.js" */

/** Longer lines, such as an embedded image's, show only this much around the place. */
const SHOWN_CHARS = 400;

/**
 * The file's text, with a problem's line marked. A line can be mended in place.
 * @param {ViewProps} props
 */
function SourceView({ doc, file, place }) {
  const { data, problems } = useQuery(doc, "source.read");
  /** @type {string[]} */
  const lines = useMemo(() => data?.text.split(/\r\n|\r|\n/) ?? [], [data]);
  const fault = file.faults.find((other) => other.file === file.name);
  // A line that was meant for another view yields to the fault that brought the user here.
  const marked = place.line && (!fault || !place.view || place.view === "source") ? place : fault;
  const [cursor, setCursor] = useState(-1);
  const [editing, setEditing] = useState(-1);
  useLayoutEffect(() => setCursor(Math.min(marked?.line ?? 0, lines.length) - 1), [place, marked?.line, lines.length > 0]);

  const edit = (/** @type {number} */ i) => data.editable && setEditing(i);
  const row = (/** @type {number} */ i) => {
    const col = marked?.line === i + 1 ? (marked.col ?? 0) : undefined;
    const onCommit = (/** @type {string} */ text) => doc.edit("source.setLine", { line: i + 1, text });
    return h(
      "div",
      { class: `source-line ${col === undefined ? "" : "marked"}`, onDblClick: () => edit(i) },
      h("span", { class: "source-number" }, i + 1),
      i === editing ? h(LineBox, { text: lines[i], onCommit, onDone: () => setEditing(-1) }) : lineText(lines[i], col),
    );
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && edit(cursor);
  return h(
    "div",
    { class: "column source" },
    h(Problems, { problems: problems ?? file.faults }),
    data?.binary && h(Empty, { icon: "file" }, "This file is not text."),
    data && !data.binary && [
      h(VirtualList, { label: "Lines", count: lines.length, rowHeight: 20, row, cursor, onCursor: setCursor, onKeyDown }),
      h("p", { class: "source-hint faint" }, data.editable ? "Double-click a line, or press Enter, to edit it." : "Only UTF-8 files can be edited as text."),
    ],
  );
}

/**
 * @param {string} text
 * @param {number} [col] the character to mark, from 1
 */
function lineText(text, col) {
  if (!col) return text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text;
  const chars = [...text];
  const start = col > SHOWN_CHARS / 4 ? col - 40 : 0;
  return h("span", null, start > 0 && "…", chars.slice(start, col - 1).join(""), h("mark", null, chars[col - 1] ?? " "), chars.slice(col, start + SHOWN_CHARS).join(""));
}

/** @param {{text: string, onCommit: (text: string) => unknown, onDone: () => void}} props */
function LineBox({ text, onCommit, onDone }) {
  const holder = useRef(/** @type {HTMLSpanElement | null} */ (null));
  useLayoutEffect(() => holder.current?.querySelector("input")?.focus(), []);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const list = /** @type {HTMLElement | undefined} */ (holder.current?.closest(".list"));
    if ((event.key === "Enter" || event.key === "Escape") && !event.isComposing) list?.focus();
  };
  return h("span", { ref: holder, class: "source-box", onfocusout: onDone }, h(TextBox, { label: "Line", value: text, onCommit, onKeyDown }));
}

/** @type {View} */
export default { id: "source", title: "Source", rank: 90, accepts: () => true, repairs: true, component: SourceView };
