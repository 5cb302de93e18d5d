import { h } from "../../lib/preact/preact.js";
import { toScreen } from "../../stage/camera.js";
import { boxOf, cornersOf, plantAt } from "./model.js";

/** @import { Point, Rect } from "../../stage/camera.js" */
/** @import { Camera } from "../../stage/frames.js" */
/** @import { Editor } from "./model.js" */
/** @import { Path } from "./path.js" */

const HANDLE = 8;

/**
 * The outlines, handles and path that lie over the picture.
 * @param {{editor: Editor, hover?: Point, band?: Rect, path?: Path}} props
 */
export function Overlay({ editor, hover, band, path }) {
  const { camera, selected, settings } = editor;
  const pointed = hover && settings.tool === "select" && plantAt(editor, hover);
  const resizable = settings.tool === "select" && selected.length === 1 && selected[0].box;
  const handle = (/** @type {Point} */ corner) => {
    const { x, y } = toScreen(camera, corner);
    return h("rect", { class: "world-handle", x: x - HANDLE / 2, y: y - HANDLE / 2, width: HANDLE, height: HANDLE, rx: 1.5 });
  };
  return h(
    "g",
    null,
    h("g", null, pointed && outlines(camera, [boxOf(editor, pointed)], "world-pointed")),
    h("g", null, selected.length > 0 && outlines(camera, selected.map((piece) => boxOf(editor, piece)), "world-selected")),
    h("g", null, resizable && cornersOf(resizable).map(handle)),
    h("g", null, band && outlines(camera, [band], "world-band")),
    h(PathMarks, { editor, path }),
  );
}

/**
 * @param {Camera} camera
 * @param {Point[]} points
 */
function line(camera, points) {
  return `M${points.map((point) => toScreen(camera, point)).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/**
 * Draws a line twice, dark under bright, so that it shows on any land.
 * @param {string} d
 * @param {string} look
 */
function cased(d, look) {
  return [h("path", { class: `world-casing ${look}-casing`, d }), h("path", { class: look, d })];
}

/**
 * @param {Camera} camera
 * @param {Rect[]} boxes
 * @param {string} look
 */
function outlines(camera, boxes, look) {
  return cased(boxes.map((box) => `${line(camera, cornersOf(box))}z`).join(""), look);
}

/** @param {{editor: Editor, path?: Path}} props */
function PathMarks({ editor: { camera, settings }, path }) {
  const { from, to } = settings;
  const pin = (/** @type {Point} */ end, /** @type {string} */ letter) => {
    const { x, y } = toScreen(camera, end);
    return h("g", { class: "world-pin", transform: `translate(${x} ${y})` }, h("circle", { r: 9 }), h("text", null, letter));
  };
  const found = path?.status === "found";
  return h(
    "g",
    null,
    h("g", null, from && to && path && cased(line(camera, found ? path.points : [from, to]), found ? "world-path" : "world-no-path")),
    from && pin(from, "A"),
    to && pin(to, "B"),
  );
}
