import { h } from "../lib/preact/preact.js";
import { useState } from "../lib/preact/hooks.js";
import { Icon } from "./icons.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */

/**
 * A button with an icon, text (its children) or both. One without text needs a label.
 * @param {{icon?: string, label?: string, keys?: string, look?: "primary" | "danger" | "quiet", pressed?: boolean,
 *   disabled?: boolean, submit?: boolean, onClick?: () => unknown, children?: ComponentChildren}} props
 */
export function Button({ icon, label, keys, look, pressed, disabled, submit, onClick, children }) {
  return h(
    "button",
    {
      type: submit ? "submit" : "button",
      class: `button ${look ?? (children ? "" : "quiet")} ${children ? "" : "square"}`,
      title: keys ? `${label} (${keys})` : label,
      "aria-label": label,
      "aria-pressed": pressed,
      disabled,
      onClick: () => onClick?.(),
    },
    icon && h(Icon, { name: icon }),
    children,
  );
}

/**
 * Returns the options of a choice among values.
 * @template T
 * @param {T[]} values
 * @param {(value: T) => string} [textOf]
 * @returns {[T, string][]}
 */
export function optionsOf(values, textOf = String) {
  return values.map((value) => [value, textOf(value)]);
}

/** @typedef {{label: string, value: any, options: [value: any, text: string][], onChange: (value: any) => unknown}} ChoiceProps */

/**
 * A choice among a few, all in view.
 * @param {ChoiceProps} props
 */
export function Segmented({ label, value, options, onChange }) {
  return h(
    "div",
    { class: "segmented", role: "group", "aria-label": label },
    options.map(([option, text]) =>
      h("button", { type: "button", "aria-label": text, "aria-pressed": option === value, onClick: () => onChange(option) }, text),
    ),
  );
}

/** @param {ChoiceProps} props */
export function Select({ label, value, options, onChange }) {
  return h(
    "select",
    {
      "aria-label": label,
      value: options.findIndex(([option]) => option === value),
      onChange: (/** @type {Event} */ event) => onChange(options[Number(valueOf(event))][0]),
    },
    options.map(([, text], i) => h("option", { value: i }, text)),
  );
}

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => unknown}} props */
export function Checkbox({ label, checked, onChange }) {
  return h(
    "label",
    { class: "checkbox" },
    h("input", { type: "checkbox", "aria-label": label, checked, onChange: () => onChange(!checked) }),
    label,
  );
}

/**
 * Text that is handed over on Enter or on leaving the box. Escape drops what was typed.
 * `title` is the whole of a value that is shown shortened.
 * One that wraps grows with its text, and Shift+Enter breaks a line in it.
 * @param {{label: string, value: string, title?: string, placeholder?: string, class?: string, wraps?: boolean, onCommit: (text: string) => unknown,
 *   onKeyDown?: (event: KeyboardEvent) => void}} props
 */
export function TextBox({ label, value, title, placeholder, class: className, wraps, onCommit, onKeyDown }) {
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  const commit = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!input.dataset.typed) return;
    delete input.dataset.typed;
    setTyped(undefined);
    if (input.value !== (title ?? value)) onCommit(input.value);
  };
  return h(wraps ? "textarea" : "input", {
    ...(wraps ? { rows: Math.min((typed ?? value).split("\n").length, 12), "data-wraps": true } : { type: "text" }),
    class: className,
    "aria-label": label,
    title,
    placeholder,
    spellcheck: false,
    autocomplete: "off",
    value: typed ?? value,
    onInput: (/** @type {Event} */ event) => {
      /** @type {HTMLElement} */ (event.target).dataset.typed = "true"; // Ctrl+Z then belongs to the box
      setTyped(valueOf(event));
    },
    onBlur: commit,
    onKeyPress: (/** @type {KeyboardEvent} */ event) => {
      if (wraps && event.key === "Enter" && !event.shiftKey) event.preventDefault();
    },
    onKeyDown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && !event.isComposing && !(wraps && event.shiftKey)) commit(event);
      if (event.key === "Escape") {
        delete /** @type {HTMLElement} */ (event.target).dataset.typed;
        setTyped(undefined);
      }
      onKeyDown?.(event);
    },
  });
}

/** @param {{label: string, value: string, onInput: (text: string) => unknown, onKeyDown?: (event: KeyboardEvent) => void}} props */
export function SearchBox({ label, value, onInput, onKeyDown }) {
  return h(
    "label",
    { class: "search" },
    h(Icon, { name: "search" }),
    h("input", {
      type: "search",
      "aria-label": label,
      placeholder: label,
      spellcheck: false,
      value,
      onInput: (/** @type {Event} */ event) => onInput(valueOf(event)),
      onKeyDown,
    }),
  );
}

/**
 * A titled part of an inspector, which folds.
 * @param {{title: string, closed?: boolean, children?: ComponentChildren}} props
 */
export function Section({ title, closed, children }) {
  const [open, setOpen] = useState(!closed);
  return h(
    "section",
    { class: "section" },
    h("button", { type: "button", class: "section-title", "aria-label": `${title} section`, "aria-expanded": open, onClick: () => setOpen(!open) },
      h(Icon, { name: open ? "down" : "right" }), title),
    open && h("div", { class: "section-body" }, children),
  );
}

/**
 * A caption and its controls, on one line.
 * @param {{label: string, hint?: string, children?: ComponentChildren}} props
 */
export function Field({ label, hint, children }) {
  return h("div", { class: "field" }, h("span", { class: "field-label", title: hint ?? label }, label), children);
}

/**
 * What stands where there is nothing to show.
 * @param {{icon: string, children?: ComponentChildren}} props
 */
export function Empty({ icon, children }) {
  return h("div", { class: "empty" }, h(Icon, { name: icon }), h("p", null, children));
}

/** @param {Event} event of an input */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
