import { h } from "../lib/preact/preact.js";
import { addressOf } from "../core/route.js";
import { Icon } from "./icons.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Place } from "../core/route.js" */

/**
 * @param {Problem} problem
 * @returns {Place}
 */
export function placeOf({ file = "", line, col, key }) {
  return { file, view: line ? "source" : "", line, col, key };
}

/** @param {Problem} problem */
export function placeText({ file, line, col }) {
  return [file, line, line && col].filter(Boolean).join(":");
}

/**
 * Diagnostics in full: the message, a link to the place, the line and the notes.
 * @param {{problems?: Problem[]}} props
 */
export function Problems({ problems }) {
  if (!problems?.length) return null;
  return h("div", { class: "diagnostics", role: "alert" }, problems.slice(0, 50).map((problem) => h(Diagnostic, { problem })));
}

/** @param {{problem: Problem}} props */
function Diagnostic({ problem }) {
  const { severity, code, message, file, line, before = "", after = "", notes } = problem;
  return h(
    "div",
    { class: `diagnostic ${severity}`, "data-code": code },
    h(Icon, { name: severity }),
    h(
      "div",
      null,
      h("p", null, message),
      h("p", { class: "faint" }, file && h("a", { href: addressOf(placeOf(problem)) }, placeText(problem)), " ", code && h("code", null, code)),
      (before + after).trim() && h("pre", null, h("span", { class: "faint" }, `${line}  `), before.trimStart(), h("mark", null, after || " ")),
      notes?.map((note) => h("p", { class: "faint" }, note.message, " ", note.file && h("a", { href: addressOf(placeOf(note)) }, placeText(note)))),
    ),
  );
}
