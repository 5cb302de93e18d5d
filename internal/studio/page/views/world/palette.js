// What the land and plant tools add.

import { h } from "../../lib/preact/preact.js";
import { useEffect, useState } from "../../lib/preact/hooks.js";
import { imageURL } from "../../core/api.js";
import { listing } from "../../core/session.js";
import { useStore } from "../../core/store.js";
import { Button, Field, SearchBox, Section, Select, optionsOf } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { NumberBox } from "../../ui/numbers.js";
import { baseName, titleOf } from "./model.js";
import { addAt } from "./pointer.js";

/** @import { ComponentChildren } from "../../lib/preact/preact.js" */
/** @import { Editor } from "./model.js" */

const MOST_IMAGES_SHOWN = 48;

/** @param {{editor: Editor}} props */
export function PlantPalette({ editor }) {
  const { world, settings, set } = editor;
  const choice = (/** @type {number} */ type) =>
    h(Choice, { key: type, title: titleOf(world.kinds, type), chosen: type === settings.plantType, onClick: () => set({ plantType: type }) }, h(KindPicture, { editor, type }));
  return h(
    Section,
    { title: "Add plants" },
    h(TypeField, { land: false, types: world.kinds, value: settings.plantType ?? 0, onChange: (plantType) => set({ plantType }) }),
    h(AddHint, { editor }),
    h("div", { class: "world-palette" }, world.kinds.map(({ type }) => choice(type))),
  );
}

/** @param {{editor: Editor}} props */
export function LandPalette({ editor }) {
  const { world, settings, set } = editor;
  const [search, setSearch] = useState("");
  const images = useImages(editor).filter((name) => name.toLowerCase().includes(search.toLowerCase()));
  const choose = (/** @type {string} */ image) => set({ image, landType: world.lands.findLast((land) => land.image === image)?.type ?? settings.landType });
  const choice = (/** @type {string} */ image) =>
    h(Choice, { key: image, title: baseName(image).replace(/\.\w+$/, ""), hint: image, chosen: image === settings.image, onClick: () => choose(image) }, h(ImagePicture, { image }));
  return h(
    Section,
    { title: "Add lands" },
    h(TypeField, { land: true, types: world.types, value: settings.landType ?? 1, onChange: (landType) => set({ landType }) }),
    h(AddHint, { editor }),
    h(SearchBox, { label: "Find an image", value: search, onInput: setSearch }),
    h("div", { class: "world-palette wide" }, images.slice(0, MOST_IMAGES_SHOWN).map(choice)),
    images.length > MOST_IMAGES_SHOWN && h("p", { class: "faint" }, `Search to see the other ${images.length - MOST_IMAGES_SHOWN}.`),
    images.length === 0 && h("p", { class: "faint" }, "No image in the folder matches."),
  );
}

/**
 * Returns the folder's images: those that lands use, those beside the world, and the rest.
 * @param {Editor} editor
 */
export function useImages({ doc, world }) {
  const all = useStore(listing).files.filter(({ kind }) => kind === "texture").map(({ name }) => name);
  const folder = doc.name.slice(0, doc.name.lastIndexOf("/") + 1);
  return [...new Set([...world.lands.map(({ image }) => image ?? "").sort(), ...all.filter((name) => name.startsWith(folder)), ...all])];
}

/** @param {{editor: Editor}} props */
function AddHint({ editor }) {
  const { x, y } = editor.camera;
  return h("div", { class: "row" }, h("span", { class: "faint spacer" }, "Click the world to add one."),
    h(Button, { icon: "target", label: "Add in the middle of the view", onClick: () => addAt(editor, { x, y }) }));
}

/**
 * A type by its name or its number, which need not have a name.
 * @param {{land: boolean, types: {type: number, name: string}[], value: number, onChange: (type: number, gesture?: string) => unknown}} props
 */
export function TypeField({ land, types, value, onChange }) {
  const numbers = [...new Set([...types.map(({ type }) => type), value])];
  return h(
    Field,
    { label: "Type" },
    h(Select, { label: "Type", value, options: optionsOf(numbers, (type) => titleOf(types, type)), onChange }),
    h(NumberBox, { label: "Type number", value, min: land ? 0 : -(2 ** 31), max: land ? 65535 : 2 ** 31 - 1, onChange: (type, gesture) => onChange(Math.round(type), gesture) }),
  );
}

/** @param {{title: string, hint?: string, chosen: boolean, onClick: () => void, children?: ComponentChildren}} props */
function Choice({ title, hint = title, chosen, onClick, children }) {
  return h("button", { type: "button", class: "world-choice", title: hint, "aria-label": hint, "aria-pressed": chosen, onClick }, children, h("span", null, title));
}

/** @param {{image: string}} props */
export function ImagePicture({ image }) {
  const version = useStore(listing).files.find(({ name }) => name === image)?.version;
  return h("span", { class: "world-picture checkered" }, h("img", { src: imageURL("thumbnail", image, { version }), alt: "", loading: "lazy" }));
}

/** @param {{editor: Editor, type: number}} props */
export function KindPicture({ editor: { doc, world }, type }) {
  const drawn = Boolean(world.kinds.find((kind) => kind.type === type)?.box);
  const [url, setURL] = useState("");
  useEffect(() => {
    if (!drawn) return undefined;
    const asked = doc.ask("world.icon", { type }).then((data) => URL.createObjectURL(new Blob([data], { type: "image/png" })), () => "");
    asked.then(setURL);
    return () => void asked.then((old) => setTimeout(() => URL.revokeObjectURL(old), 10_000)); // it may still be loading
  }, [type, drawn, useStore(doc.state).reloads]);
  return h("span", { class: "world-picture" }, drawn ? url && h("img", { src: url, alt: "" }) : h(Icon, { name: "plant" }));
}
