import { h, render } from "../lib/preact/preact.js";
import { Button } from "./controls.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */

/**
 * Shows a modal dialog until its content calls close, or the user presses Escape.
 * @param {string} title
 * @param {(close: (answer?: any) => void) => ComponentChildren} content
 * @returns {Promise<any>} the answer, which is undefined if it was dismissed
 */
export function openDialog(title, content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  return new Promise((resolve) => {
    const close = (/** @type {unknown} */ answer) => {
      dialog.close();
      render(null, dialog);
      dialog.remove();
      resolve(answer);
    };
    dialog.addEventListener("close", () => close(undefined));
    render(
      [h("h2", null, title), content(close), h("div", { class: "dialog-close" }, h(Button, { icon: "close", label: "Close", onClick: () => close(undefined) }))],
      dialog,
    );
    dialog.showModal();
  });
}

/**
 * Asks the user to pick one of several ways on. Cancel comes first and has the focus.
 * @param {string} title
 * @param {ComponentChildren} message
 * @param {[answer: string, text: string, look?: "primary" | "danger"][]} choices
 * @returns {Promise<string | undefined>}
 */
export function choose(title, message, choices) {
  return openDialog(title, (close) => [
    h("div", { class: "dialog-text" }, message),
    h(
      "footer",
      null,
      h(Button, { label: "Cancel", onClick: close }, "Cancel"),
      choices.map(([answer, text, look]) => h(Button, { label: text, look, onClick: () => close(answer) }, text)),
    ),
  ]);
}

/**
 * Asks for a line of text.
 * @param {string} title
 * @param {string} label
 * @param {string} initial
 * @param {string} verb what the confirming button says
 * @returns {Promise<string | undefined>}
 */
export function askText(title, label, initial, verb) {
  return openDialog(title, (close) => {
    const onSubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      close(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("text")).trim());
    };
    return h(
      "form",
      { onSubmit },
      h("label", { class: "stacked" }, label, h("input", { type: "text", name: "text", "aria-label": label, defaultValue: initial, required: true, spellcheck: false, autocomplete: "off" })),
      h("footer", null, h(Button, { onClick: close }, "Cancel"), h(Button, { label: verb, look: "primary", submit: true }, verb)),
    );
  });
}
