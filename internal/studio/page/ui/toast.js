import { h } from "../lib/preact/preact.js";
import { problemsOf } from "../core/api.js";
import { Store, useStore } from "../core/store.js";
import { Icon } from "./icons.js";

const shown = new Store({ toasts: /** @type {{text: string, icon: string}[]} */ ([]) });

/**
 * Shows a short message for a while.
 * @param {string} text
 * @param {"check" | "note" | "warning" | "error"} [icon]
 */
export function toast(text, icon = "check") {
  const entry = { text, icon };
  shown.set({ toasts: [...shown.value.toasts.filter((old) => old.text !== text).slice(-2), entry] });
  setTimeout(() => shown.set({ toasts: shown.value.toasts.filter((old) => old !== entry) }), icon === "check" ? 2500 : 8000);
}

/**
 * @param {unknown} error
 * @returns {undefined}
 */
export function toastError(error) {
  const [first] = problemsOf(error);
  toast(first.file ? `${first.file}: ${first.message}` : first.message, "error");
}

export function Toasts() {
  return h(
    "div",
    { class: "toasts", role: "status" },
    useStore(shown).toasts.map(({ text, icon }) => h("div", { key: text, class: "toast" }, h(Icon, { name: icon }), text)),
  );
}
