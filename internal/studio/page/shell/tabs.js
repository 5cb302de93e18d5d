import { h } from "../lib/preact/preact.js";
import { useEffect, useRef, useState } from "../lib/preact/hooks.js";
import { documentOf } from "../core/document.js";
import { unsaved } from "../core/rescue.js";
import { addressOf, go, route } from "../core/route.js";
import { listing } from "../core/session.js";
import { useStore } from "../core/store.js";
import { Button } from "../ui/controls.js";
import { choose } from "../ui/dialog.js";
import { baseName } from "../ui/files.js";
import { Icon } from "../ui/icons.js";
import { useSize } from "../ui/list.js";
import { save } from "./commands.js";
import { lookOf } from "./kinds.js";

/** Opening one more file closes the oldest tab that has nothing unsaved. */
const MAX_TABS = 6;

export function Tabs() {
  const { file: current } = useStore(route).place;
  const { drafts } = useStore(unsaved);
  const [names, setNames] = useState(/** @type {string[]} */ ([]));
  useEffect(() => {
    const needed = [...drafts.map((draft) => draft.document), current].filter(Boolean);
    const all = [...new Set([...names, ...needed])];
    const spare = all.length > MAX_TABS && all.find((name) => !needed.includes(name));
    setNames(all.filter((name) => name !== spare));
  }, [current, drafts]);
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  const { width } = useSize(strip); // the tools beside it differ from file to file
  useEffect(() => void strip.current?.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" }), [current, names.join(), width]);

  const close = async (/** @type {string} */ name) => {
    if (!(await settle(name))) return;
    const rest = names.filter((other) => other !== name);
    setNames(rest);
    if (name === current) go({ file: rest[Math.min(names.indexOf(name), rest.length - 1)] ?? "" });
  };
  return h(
    "nav",
    { ref: strip, class: "tabs", "aria-label": "Open files", onWheel: (/** @type {WheelEvent} */ event) => strip.current?.scrollBy(event.deltaY, 0) },
    names.map((name) => h(Tab, { key: name, name, current: name === current, onClose: () => close(name) })),
  );
}

/**
 * Asks what to do with a document's unsaved work, and answers whether none is left.
 * @param {string} name
 */
async function settle(name) {
  const doc = documentOf(name);
  await doc.change("refresh").catch(() => {});
  if (!doc.state.value.dirty) return true;
  const answer = await choose("Save your changes?", `${name} has unsaved changes.`, [["drop", "Discard", "danger"], ["save", "Save and close", "primary"]]);
  if (answer === "save") await save(doc);
  if (answer === "drop") await doc.edit("revert");
  return !doc.state.value.dirty;
}

/** @param {{name: string, current: boolean, onClose: () => unknown}} props */
function Tab({ name, current, onClose }) {
  const kind = useStore(listing).files.find((file) => file.name === name)?.kind ?? "";
  const drafted = useStore(unsaved).drafts.some((draft) => draft.document === name);
  const { dirty } = useStore(documentOf(name).state);
  return h(
    "div",
    { class: `tab ${current ? "current" : ""}` },
    h("a", { href: addressOf({ file: name }), title: name, "aria-current": current ? "page" : undefined }, h(Icon, { name: lookOf(kind).icon }), h("span", null, baseName(name))),
    (current ? dirty : drafted) && h("span", { class: "unsaved-mark", role: "img", "aria-label": "Unsaved" }),
    h(Button, { icon: "close", label: `Close ${name}`, onClick: onClose }),
  );
}
