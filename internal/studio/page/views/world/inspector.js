import { h } from "../../lib/preact/preact.js";
import { addressOf } from "../../core/route.js";
import { MOD } from "../../shell/keys.js";
import { Button, Field, Section, Select, optionsOf } from "../../ui/controls.js";
import { VirtualList } from "../../ui/list.js";
import { count, NumberBox } from "../../ui/numbers.js";
import { copySelected, removeSelected, restack, setSelected, showSource } from "./commands.js";
import { baseName, contains, nameOf, titleOf } from "./model.js";
import { ImagePicture, KindPicture, TypeField, useImages } from "./palette.js";

/** @import { Editor, Piece } from "./model.js" */

const ROW_HEIGHT = 26;
const FARTHEST = 2 ** 31 - 1;

/** @param {{editor: Editor}} props */
export function Selection({ editor }) {
  const { selected, world } = editor;
  const [first] = selected;
  if (!first) {
    return h(Section, { title: "Selection" }, h("p", { class: "faint" }, "Click a land or a plant, then drag it. Shift adds to the selection, and Shift-drag selects a box."));
  }
  const lands = selected.filter(({ land }) => land).length;
  const alike = lands === 0 || lands === selected.length;
  return h(
    Section,
    { title: "Selection" },
    h(Heading, { editor, lands }),
    alike && h(TypeField, { land: first.land, types: first.land ? world.types : world.kinds, value: first.type, onChange: (type, gesture) => setSelected(editor, { type }, gesture) }),
    selected.length === 1 && h(Measures, { editor, piece: first }),
    h(Actions, { editor }),
  );
}

/** @param {{editor: Editor, lands: number}} props */
function Heading({ editor, lands }) {
  const { selected, world } = editor;
  const [{ land, type, image = "", index }] = selected;
  if (selected.length > 1) {
    return h("h2", null, [lands && count(lands, "land"), lands < selected.length && count(selected.length - lands, "plant")].filter(Boolean).join(" and "));
  }
  const object = !land && world.config && world.kinds.find((kind) => kind.type === type)?.object;
  return h(
    "div",
    { class: "world-heading" },
    land ? h(ImagePicture, { image }) : h(KindPicture, { editor, type }),
    h("div", null, h("h2", null, titleOf(land ? world.types : world.kinds, type)),
      h("p", { class: "faint" }, `${land ? "Land" : "Plant"} ${index + 1}`, object && [" · ", h("a", { href: addressOf({ file: world.config, key: object }) }, `[${object}]`)])),
  );
}

/** @param {{editor: Editor, piece: Piece}} props */
function Measures({ editor, piece: { x, y, box, image } }) {
  const images = useImages(editor);
  const number = (/** @type {string} */ label, /** @type {number} */ value, min = -FARTHEST) =>
    h(NumberBox, { label, value, min, max: FARTHEST, onChange: (to, gesture) => setSelected(editor, { [label.toLowerCase()]: Math.round(to) }, gesture) });
  return [
    h(Field, { label: "Position", hint: box ? "The bottom-left corner, y up" : "Pixels, y up" }, number("X", x), number("Y", y)),
    box && h(Field, { label: "Size" }, number("Width", box.w, 1), number("Height", box.h, 1)),
    image && h(Field, { label: "Image" }, h(Select, { label: "Image", value: image, options: optionsOf(images), onChange: (name) => setSelected(editor, { image: name }) })),
  ];
}

/** @param {{editor: Editor}} props */
function Actions({ editor }) {
  const [only] = editor.selected.length === 1 ? editor.selected : [];
  return h(
    "div",
    { class: "row world-actions" },
    h(Button, { icon: "copy", label: "Duplicate", keys: `${MOD}D`, onClick: () => copySelected(editor) }, "Duplicate"),
    h(Button, { icon: "trash", label: "Remove", keys: "Delete", onClick: () => removeSelected(editor) }),
    h("span", { class: "spacer" }),
    only?.land && [
      h(Button, { icon: "up", label: "Raise", keys: "]", disabled: only.index === editor.world.lands.length - 1, onClick: () => restack(editor, 1) }),
      h(Button, { icon: "down", label: "Lower", keys: "[", disabled: only.index === 0, onClick: () => restack(editor, -1) }),
    ],
    only && h(Button, { icon: "file", label: "Show in the file", onClick: () => showSource(editor, only) }),
  );
}

/**
 * The lands, the top one first.
 * @param {{editor: Editor}} props
 */
export function Lands({ editor: { world, settings, set, camera, setCamera } }) {
  const { lands, types } = world;
  const landAt = (/** @type {number} */ row) => lands[lands.length - 1 - row];
  const chosen = settings.selection.findLast(({ land }) => land);
  const choose = (/** @type {number} */ row) => {
    const { box, x, y } = landAt(row);
    const middle = box ? { x: box.x + box.w / 2, y: box.y + box.h / 2 } : { x, y: -y };
    const [w, height] = [camera.width / camera.zoom, camera.height / camera.zoom];
    if (!contains({ x: camera.x - w / 2, y: camera.y - height / 2, w, h: height }, middle)) setCamera({ ...camera, ...middle });
    set({ selection: [nameOf(landAt(row))] });
  };
  const row = (/** @type {number} */ i) => {
    const { type, image = "" } = landAt(i);
    return h("div", { class: "world-row" }, swatch(types.find((one) => one.type === type)?.color), h("span", { class: "spacer" }, baseName(image)), h("span", { class: "faint" }, titleOf(types, type)));
  };
  return h(
    "section",
    { class: "section world-lands" },
    h("h2", { class: "section-title" }, "Lands", h("span", { class: "badge" }, lands.length), h("span", { class: "spacer" }), h("span", { class: "faint" }, "top first")),
    h(VirtualList, { label: "Lands", count: lands.length, rowHeight: ROW_HEIGHT, row, cursor: chosen ? lands.length - 1 - chosen.index : -1, onCursor: choose }),
  );
}

/** @param {string} [color] */
export function swatch(color) {
  return h("span", { class: "world-swatch", style: { background: color } });
}

/** @param {{editor: Editor, closed: boolean}} props */
export function Legend({ editor: { world }, closed }) {
  return h(
    Section,
    { title: "Land types", closed },
    world.types.map(({ type, name, solid, cost, color }) =>
      h("div", { class: "world-row" }, swatch(color), h("span", { class: "spacer" }, name || `Type ${type}`), h("span", { class: "faint" }, solid ? "solid" : `cost ${cost}`))),
  );
}

/** @param {{editor: Editor, closed: boolean, loaded: number}} props */
export function Facts({ editor: { world }, closed, loaded }) {
  const { format, cell, bounds, bake, config, editable } = world;
  const fact = (/** @type {string} */ label, /** @type {any} */ value) => h(Field, { label }, h("span", { class: "world-fact", "aria-label": label }, value));
  const cells = [bounds.w / cell.x, bounds.h / cell.y].map((side) => Math.round(side).toLocaleString("en"));
  return h(
    Section,
    { title: "World", closed },
    fact("Format", { tmx: "Tiled map", movingai: "Moving AI map", pack: "Baked pack" }[format] ?? format),
    fact("Cells", `${cells.join(" × ")}, of ${cell.x} × ${cell.y} px`),
    fact("Chunks", `${bake.chunks.toLocaleString("en")} stored, ${loaded.toLocaleString("en")} in memory`),
    fact("Entities", bake.entities.toLocaleString("en")),
    editable && fact("Last bake", count(bake.baked, "chunk")),
    config && fact("Objects", h("a", { href: addressOf({ file: config }) }, config)),
    !editable && h("p", { class: "faint" }, "Only land.xml and plant.xml can be edited here."),
  );
}
