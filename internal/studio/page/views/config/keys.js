// The keys of one section, grouped by the section that assigns each.

import { h } from "../../lib/preact/preact.js";
import { useRef, useState } from "../../lib/preact/hooks.js";
import { problemsOf } from "../../core/api.js";
import { newGesture } from "../../core/document.js";
import { Button, TextBox, valueOf } from "../../ui/controls.js";
import { count, formatNumber } from "../../ui/numbers.js";
import { Problems } from "../../ui/problems.js";
import { PlaceLink, SectionLink } from "./model.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Config, ConfigSection, Key } from "./model.js" */

const KEYS_AT_FIRST = 200;
const MOST_LINKS = 8;
/** A number that reads the same in decimal: the engine takes 010 for 8. */
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;

/** @param {{config: Config, section: ConfigSection, onFocus: (key: string) => void, focused?: string}} props */
export function Keys({ config, section, onFocus, focused }) {
  const [limit, setLimit] = useState(KEYS_AT_FIRST);
  const all = section.keys ?? [];
  const groups = Map.groupBy(all.slice(0, limit), ({ owner }) => owner);
  const row = (/** @type {Key} */ shown) => h(KeyRow, { key: shown.key, config, section: section.name, shown, focused: shown.key === focused, onFocus });
  const inherited = (/** @type {[string, Key[]]} */ [owner, keys]) =>
    h("section", { key: owner, class: "config-group" },
      h("h2", null, "From ", h(SectionLink, { doc: config.doc, name: owner }), h("span", { class: "faint" }, "Edits here reach all that inherit from it")),
      h("div", { class: "config-card" }, keys.map(row)));
  return h(
    "div",
    { class: "config-keys" },
    h(Heading, { config, section }),
    h("div", { class: "config-card" }, groups.get(section.name)?.map(row), h(NewKey, { config, section })),
    [...groups].filter(([owner]) => owner !== section.name).map(inherited),
    all.length > limit && h(Button, { onClick: () => setLimit(limit * 4) }, `Show more of ${count(all.length, "key")}`),
  );
}

/** @param {{config: Config, section: ConfigSection}} props */
function Heading({ config: { doc }, section: { name, exists, pos, parents, heirs, users } }) {
  const links = (/** @type {string} */ title, /** @type {string[] | null} */ names) =>
    names && h("p", { class: "config-links" }, h("span", { class: "faint" }, title),
      names.slice(0, MOST_LINKS).map((one) => h(SectionLink, { doc, name: one })),
      names.length > MOST_LINKS && h("span", { class: "faint" }, `and ${names.length - MOST_LINKS} more`));
  return h(
    "header",
    null,
    h("div", { class: "config-title" }, h("h1", null, name), parents?.map((parent) => h("span", { class: "faint" }, "@ ", h(SectionLink, { doc, name: parent }))),
      h("span", { class: "spacer" }), exists && h(PlaceLink, { pos })),
    !exists && h("p", { class: "faint" }, "There is no such section yet. Its first key makes it."),
    links("Parent of", heirs),
    links("Used by", users),
  );
}

/**
 * Returns a function that makes an edit and says whether it was made, and why the last one was refused.
 * @param {Config} config
 */
function useEdit({ doc, entry }) {
  const [refusal, setRefusal] = useState(/** @type {Problem[]} */ ([]));
  const edit = async (/** @type {string} */ action, /** @type {object} */ args, /** @type {string | undefined} */ gesture = undefined) => {
    const problems = await doc.change(action, { entry, ...args }, gesture).then(() => [], problemsOf);
    setRefusal(problems);
    return problems.length === 0;
  };
  return { edit, refusal };
}

/** @param {{config: Config, section: string, shown: Key, focused: boolean, onFocus: (key: string) => void}} props */
function KeyRow({ config, section, shown, focused, onFocus }) {
  const { key, owner, raw, pos, color } = shown;
  const { edit, refusal } = useEdit(config);
  const set = (/** @type {string} */ text, /** @type {string | undefined} */ gesture = undefined) => edit("config.set", { section: owner, key, raw: text }, gesture);
  return h(
    "div",
    { class: `config-key ${focused ? "focused" : ""}`, onfocusin: () => onFocus(key), onClick: () => onFocus(key) },
    h("span", { class: "config-key-name", title: key }, key),
    h("div", { class: "config-value" }, color && h(ColorWell, { label: `Colour of ${key}`, color, set }), h(ValueBox, { label: key, raw, set })),
    h(PlaceLink, { pos }),
    owner === section
      ? h(Button, { icon: "trash", label: `Remove ${key}`, onClick: () => edit("config.remove", { section, key }) })
      : h(Button, { icon: "up", label: `Give ${section} its own ${key}`, onClick: () => edit("config.set", { section, key, raw }) }),
    h(Resolved, { config, shown }),
    h(Problems, { problems: [...refusal, ...shown.problems] }),
  );
}

/** @typedef {(raw: string, gesture?: string) => unknown} SetValue */

/**
 * The value as it is written. Up and Down step a number by its last digit.
 * @param {{label: string, raw: string, set: SetValue}} props
 */
function ValueBox({ label, raw, set }) {
  const gesture = useRef("");
  const onCommit = (/** @type {string} */ text) => set(raw.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const number = DECIMAL.exec(raw);
    if (!sign || !number || valueOf(event) !== raw || !Number.isSafeInteger(Math.trunc(Number(raw)))) return;
    event.preventDefault();
    if (!event.repeat) gesture.current = newGesture();
    const decimals = Math.min(number[1]?.length ?? 0, 12);
    set(Number(formatNumber(Number(raw) + (sign * (event.shiftKey ? 10 : 1)) / 10 ** decimals, decimals)).toFixed(decimals), gesture.current);
  };
  return h(TextBox, { label, value: raw.replaceAll("\r\n", "\n"), placeholder: "empty", wraps: true, onCommit, onKeyDown });
}

/** @param {{label: string, color: string, set: SetValue}} props */
function ColorWell({ label, color, set }) {
  const gesture = useRef("");
  const onInput = (/** @type {Event} */ event) => {
    const channels = [1, 3, 5].map((at) => parseInt(valueOf(event).slice(at, at + 2), 16));
    set(`(${channels.join(", ")})`, (gesture.current ||= newGesture()));
  };
  return h("input", { type: "color", "aria-label": label, value: color, onInput, onChange: () => (gesture.current = "") });
}

/**
 * What a reference comes to, and the sections that a value names.
 * @param {{config: Config, shown: Key}} props
 */
function Resolved({ config: { doc }, shown: { items, count: total, hops, problems } }) {
  const indirect = hops.some(({ step }) => step === "reference" || step === "self");
  const listed = indirect ? items : [...new Map(items.filter(({ section }) => section).map((item) => [item.text, item])).values()];
  if (problems.length || (!indirect && listed.length === 0)) return null;
  return h(
    "p",
    { class: "config-resolved" },
    h("span", { class: "faint" }, indirect ? "=" : "→"),
    listed.map(({ text, section }) => (section ? h(SectionLink, { doc, name: text }) : h("code", null, text))),
    total === 0 && h("span", { class: "faint" }, "refers to nothing"),
    indirect && total > items.length && h("span", { class: "faint" }, `and ${total - items.length} more`),
  );
}

/** @param {{config: Config, section: ConfigSection}} props */
function NewKey({ config, section }) {
  const { edit, refusal } = useEdit(config);
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const [key, raw] = [...new FormData(form).values()].map((text) => String(text).trim());
    if (!(await edit("config.set", { section: section.name, key, raw, new: true }))) return;
    form.reset();
    form.querySelector("input")?.focus();
  };
  const box = { type: "text", spellcheck: false, autocomplete: "off" };
  return h(
    "form",
    { class: "config-key config-new", onSubmit },
    h("input", { ...box, name: "key", "aria-label": "New key", placeholder: "New key", required: true, list: "config-suggestions" }),
    h("input", { ...box, name: "raw", "aria-label": "New value", placeholder: "Value" }),
    h(Button, { icon: "plus", label: "Add the key", submit: true }),
    h("datalist", { id: "config-suggestions" }, section.suggestions?.map((value) => h("option", { value }))),
    h(Problems, { problems: refusal }),
  );
}
