import { h } from "../lib/preact/preact.js";
import { useLayoutEffect, useRef, useState } from "../lib/preact/hooks.js";
import { clamp } from "./numbers.js";

/** @import { ComponentChildren, RefObject } from "../lib/preact/preact.js" */

const SPARE_ROWS = 6;

/**
 * Returns an element's size, and renders again when it changes.
 * @param {RefObject<HTMLElement | null>} element
 */
export function useSize(element) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = /** @type {HTMLElement} */ (element.current);
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = target;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

/**
 * A list of any length that makes only the rows in view. The arrows, Home, End
 * and the page keys move its cursor, and a click or Enter activates a row.
 * @param {{label: string, count: number, rowHeight: number, row: (index: number) => ComponentChildren, class?: string,
 *   cursor?: number, onCursor?: (index: number) => unknown, onActivate?: (index: number) => unknown,
 *   onKeyDown?: (event: KeyboardEvent) => void}} props
 */
export function VirtualList({ label, count, rowHeight, row, class: className = "", cursor = -1, onCursor, onActivate, onKeyDown }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const id = useRef(`list-${Math.random()}`).current;
  const { height } = useSize(element);
  const [top, setTop] = useState(0);
  const page = Math.max(1, Math.floor(height / rowHeight));

  useLayoutEffect(() => {
    const list = element.current;
    if (!list || cursor < 0) return;
    const y = cursor * rowHeight;
    const nearest = clamp(list.scrollTop, y + rowHeight - list.clientHeight, y);
    list.scrollTop = Math.abs(nearest - list.scrollTop) > 2 * rowHeight ? y - list.clientHeight / 2 : nearest;
    setTop(list.scrollTop);
  }, [cursor]);

  const keyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.target !== element.current) return;
    onKeyDown?.(event);
    if (event.defaultPrevented || count === 0) return;
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -count, End: count }[event.key];
    if (move && onCursor) onCursor(clamp(cursor + move, 0, count - 1));
    else if (event.key === "Enter" && cursor >= 0 && cursor < count) onActivate?.(cursor);
    else return;
    event.preventDefault();
  };

  const first = clamp(Math.floor(top / rowHeight) - SPARE_ROWS, 0, Math.max(0, count - page - SPARE_ROWS));
  const rows = [];
  for (let i = first; i < Math.min(count, first + page + 2 * SPARE_ROWS + 1); i++) {
    const onClick = () => {
      onCursor?.(i);
      onActivate?.(i);
    };
    const style = { top: `${i * rowHeight}px`, height: `${rowHeight}px` };
    rows.push(h("div", { key: i, id: `${id}-${i}`, class: "list-row", role: "option", "aria-selected": i === cursor, style, onClick }, row(i)));
  }
  return h(
    "div",
    {
      ref: element,
      class: `list ${className}`,
      role: "listbox",
      tabIndex: 0,
      "aria-label": label,
      "aria-activedescendant": cursor >= 0 ? `${id}-${cursor}` : undefined,
      onScroll: () => setTop(element.current?.scrollTop ?? 0),
      onKeyDown: keyDown,
    },
    h("div", { class: "list-rows", style: { height: `${count * rowHeight}px` } }, rows),
  );
}
