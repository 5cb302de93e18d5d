import { h } from "../lib/preact/preact.js";
import { useRef } from "../lib/preact/hooks.js";
import { Icon } from "./icons.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */

/**
 * A button that opens a small panel below itself. Escape or a click elsewhere closes it.
 * @param {{label: string, face: ComponentChildren, class?: string, children?: ComponentChildren}} props
 */
export function Popover({ label, face, class: className = "quiet", children }) {
  const panel = useRef(/** @type {HTMLDivElement | null} */ (null));
  const id = useRef(`popover-${Math.random()}`).current;
  const place = (/** @type {Event} */ event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    const leftHalf = button.left < innerWidth / 2;
    Object.assign(panel.current?.style ?? {}, {
      top: `${button.bottom + 4}px`,
      left: leftHalf ? `${button.left}px` : "auto",
      right: leftHalf ? "auto" : `${innerWidth - button.right}px`,
    });
  };
  return h(
    "div",
    { class: "popover-anchor" },
    h("button", { type: "button", class: `button ${className}`, title: label, "aria-label": label, popovertarget: id, onClick: place }, face),
    h("div", { id, ref: panel, class: "popover", popover: "auto" }, children),
  );
}

/** @typedef {{title: string, icon?: string, keys?: string, disabled?: boolean, run: () => unknown}} MenuItem */

/** @param {{label: string, icon: string, text?: string, items: MenuItem[]}} props */
export function Menu({ label, icon, text, items }) {
  const item = (/** @type {MenuItem} */ { title, icon, keys, disabled, run }) => {
    const onClick = (/** @type {Event} */ event) => {
      /** @type {HTMLElement} */ (/** @type {HTMLElement} */ (event.target).closest(".popover")).hidePopover();
      run();
    };
    return h("button", { type: "button", class: "menu-item", "aria-label": title, disabled, onClick }, icon && h(Icon, { name: icon }), title, keys && h("kbd", null, keys));
  };
  return h(Popover, { label, face: [h(Icon, { name: icon }), text], class: text ? "quiet" : "quiet square" }, items.map(item));
}
