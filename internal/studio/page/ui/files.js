// Files that come from, and go to, the user's own machine.

import { h } from "../lib/preact/preact.js";
import { useRef, useState } from "../lib/preact/hooks.js";
import { Button } from "./controls.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */

/** @param {string} name a path with slashes */
export function baseName(name) {
  return name.slice(name.lastIndexOf("/") + 1);
}

/** @param {string} name a path with slashes; the answer ends in one, or is empty */
export function folderOf(name) {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/**
 * @param {string} name
 * @param {BlobPart} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: baseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns a file's content as Go reads a []byte from JSON.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {string} text a []byte from Go's JSON */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}

/** @param {{label: string, icon?: string, onFile: (file: File) => unknown, children?: ComponentChildren}} props */
export function FileButton({ label, icon = "upload", onFile, children }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const onChange = (/** @type {Event} */ event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (target.files?.length) onFile(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  return [
    h(Button, { label, icon, onClick: () => input.current?.click() }, children),
    h("input", { ref: input, type: "file", hidden: true, "data-label": label, onChange }),
  ];
}

/**
 * An area that takes a dropped file.
 * @param {{hint: string, class?: string, onFile: (file: File, event: DragEvent) => unknown, children?: ComponentChildren}} props
 */
export function DropZone({ hint, class: className = "", onFile, children }) {
  const [over, setOver] = useState(false);
  const onDrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    setOver(false);
    if (event.dataTransfer?.files.length) onFile(event.dataTransfer.files[0], event);
  };
  const onDragOver = (/** @type {DragEvent} */ event) => setOver(Boolean(event.dataTransfer?.types.includes("Files")));
  return h(
    "div",
    { class: `drop-zone ${className}`, onDragOver, onDragLeave: () => setOver(false), onDrop },
    children,
    over && h("div", { class: "drop-hint" }, hint),
  );
}

// Left to itself, the browser would leave the studio to show a file dropped anywhere.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
