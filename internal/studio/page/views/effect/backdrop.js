// What lies behind the effect. It is the preview's alone, and never saved.

import { h } from "../../lib/preact/preact.js";
import { imageURL } from "../../core/api.js";
import { Store, rememberedStore, useStore } from "../../core/store.js";
import { VERTEX_BYTES } from "../../stage/frames.js";
import { Button, valueOf } from "../../ui/controls.js";
import { FileButton } from "../../ui/files.js";
import { Popover } from "../../ui/menu.js";
import { toast } from "../../ui/toast.js";
import { chooseImage } from "./images.js";

/** @import { Point } from "../../stage/camera.js" */
/** @import { Frame } from "../../stage/frames.js" */

const SWATCHES = [["#000000", "Black"], ["#12151c", "Night"], ["#2b3a55", "Dusk"], ["#808080", "Grey"], ["#5d9c4a", "Grass"], ["#8ec5f0", "Sky"], ["#ffffff", "White"]];
const MAX_SIDE = 4096;

export const stageLook = rememberedStore("copra-effect-stage", { color: "#12151c", handles: true });
export const backdrop = new Store({ frame: /** @type {Frame | undefined} */ (undefined) });

/**
 * Makes an image a frame, so that particles blend with it as with a game's scene.
 * @param {Blob} file
 * @param {Point} center
 */
async function showImage(file, center) {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return toast("The browser cannot read that image. Try a PNG, a JPEG or a WebP.", "error");
  const shrink = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * shrink));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  context.drawImage(bitmap, 0, 0, width, height);
  const texture = { id: -Math.random(), width, height, texels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };

  const vertices = new Uint8Array(4 * VERTEX_BYTES).fill(255);
  [[0, 0], [1, 0], [0, 1], [1, 1]].forEach(([x, y], i) => {
    new Float32Array(vertices.buffer, i * VERTEX_BYTES).set([x * bitmap.width, y * bitmap.height, x * width, y * height]);
  });
  const { SRC_ALPHA: src, ONE_MINUS_SRC_ALPHA: dst } = WebGL2RenderingContext;
  const camera = { ...center, zoom: 1, width: bitmap.width, height: bitmap.height };
  backdrop.set({ frame: { camera, vertices, info: null, batches: [{ texture, src, dst, nearest: false, start: 0, end: 4 }] } });
}

/** @param {{center: Point}} props where to put an image */
export function BackdropMenu({ center }) {
  const { color } = useStore(stageLook);
  const { frame } = useStore(backdrop);
  const choose = async () => {
    const name = await chooseImage("Choose a background");
    if (name) await showImage(await (await fetch(imageURL("picture", name, { clear: true }))).blob(), center);
  };
  const swatch = (/** @type {string[]} */ [hex, name]) =>
    h("button", { type: "button", class: "swatch", title: name, "aria-label": name, "aria-pressed": hex === color, style: { background: hex }, onClick: () => stageLook.set({ color: hex }) });
  return h(
    Popover,
    { label: "Background", face: [h("span", { class: "swatch", style: { background: color } }), "Background"] },
    h(
      "div",
      { class: "backdrop-menu" },
      h(
        "div",
        { class: "row" },
        SWATCHES.map(swatch),
        h("input", { type: "color", title: "Any colour", "aria-label": "Background colour", value: color, onInput: (/** @type {Event} */ event) => stageLook.set({ color: valueOf(event) }) }),
      ),
      h(
        "div",
        { class: "row" },
        h(Button, { icon: "image", label: "Choose a background image", onClick: choose }, "Image"),
        h(FileButton, { label: "Upload a background image", onFile: (file) => showImage(file, center) }, "Upload"),
        h(Button, { icon: "trash", label: "Remove the background image", disabled: !frame, onClick: () => backdrop.set({ frame: undefined }) }),
      ),
    ),
  );
}
