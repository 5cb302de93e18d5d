// Small parts of the views that show pictures and say what is in them.

import { h } from "../lib/preact/preact.js";
import { useLayoutEffect, useRef } from "../lib/preact/hooks.js";
import { useAnswer } from "../core/document.js";
import { addressOf } from "../core/route.js";
import { Field, Segmented } from "./controls.js";
import { baseName } from "./files.js";
import { formatNumber } from "./numbers.js";
import { Problems } from "./problems.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */
/** @import { Problem } from "../core/api.js" */
/** @import { Doc } from "../core/document.js" */

/** @param {{label: string, hint?: string, children?: ComponentChildren}} props */
export function Fact({ label, hint, children }) {
  return h(Field, { label, hint }, h("span", { class: "fact", "data-fact": label }, children));
}

/** @param {{file: string}} props */
export function FileLink({ file }) {
  return h("a", { href: addressOf({ file }), title: file }, baseName(file));
}

/** @param {{label: string, value: number}} props the value is from 0 to 1 */
export function Meter({ label, value }) {
  const text = `${formatNumber(value * 100, 1)}%`;
  return h(
    "span",
    { class: "meter", role: "meter", "aria-label": label, "aria-valuenow": value * 100, "aria-valuetext": text },
    h("span", { class: "meter-track" }, h("span", { style: { width: `${Math.min(value, 1) * 100}%` } })),
    text,
  );
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 3);
  return `${formatNumber(bytes / 1024 ** power, 1)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** Orders names as people count: run_2 before run_10. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/**
 * A strip of diagnostics above a view that works in spite of them.
 * @param {{problems?: Problem[]}} props
 */
export function Notices({ problems }) {
  return problems?.length ? h("div", { class: "notices", tabIndex: 0 }, h(Problems, { problems })) : null;
}

/**
 * What a view shows until its file has loaded, or if it does not.
 * @param {{problems?: Problem[]}} props
 */
export function Unloaded({ problems }) {
  return h("div", { class: "page", "aria-busy": !problems }, problems && [h("h1", null, "This file cannot be shown"), h(Problems, { problems })]);
}

export const DARK_BACKDROP = "#20242c";

/** @param {{value: string, onChange: (colour: string) => unknown}} props an empty colour is the checkerboard */
export function Backdrop({ value, onChange }) {
  return h(Segmented, { label: "Background", value, onChange, options: [["", "Grid"], [DARK_BACKDROP, "Dark"], ["#f4f4f4", "Light"]] });
}

/**
 * The picture that an action answers with, fitted into a square of `side` pixels.
 * @param {{doc: Doc, action: string, args: object, side: number}} props
 */
export function Cutout({ doc, action, args, side }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const ask = async () => createImageBitmap(new Blob([await doc.ask(action, { ...args, side: Math.ceil(side * devicePixelRatio) })]));
  const { data, problems } = useAnswer(doc, ask, [action, JSON.stringify(args), side]);
  useLayoutEffect(() => {
    const target = /** @type {HTMLCanvasElement} */ (canvas.current);
    Object.assign(target, { width: data?.width ?? 1, height: data?.height ?? 1 });
    if (data && !problems) target.getContext("2d")?.drawImage(data, 0, 0);
  }, [data, problems]);
  return h("canvas", { ref: canvas, class: "cutout", "aria-hidden": true });
}
