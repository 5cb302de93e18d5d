import { h } from "../../lib/preact/preact.js";
import { useState } from "../../lib/preact/hooks.js";
import { useMemory, useQuery } from "../../core/document.js";
import { useCamera } from "../../stage/camera.js";
import { useFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Button, Section, Segmented } from "../../ui/controls.js";
import { Backdrop, Fact, Notices, Unloaded, formatBytes } from "../../ui/facts.js";
import { download } from "../../ui/files.js";
import { toastError } from "../../ui/toast.js";
import { InWorld } from "../sheet/outlines.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { View, ViewProps } from "../../core/views.js" */
/** @import { Point } from "../../stage/camera.js" */

/** @param {ViewProps} props */
function TextureView({ doc }) {
  const { data, problems } = useQuery(doc, "texture.open");
  const [camera, setCamera] = useCamera(doc, "texture");
  const [channels, setChannels] = useMemory(doc, "channels", "rgba");
  const [background, setBackground] = useMemory(doc, "backdrop", "");
  const [pixel, setPixel] = useState(/** @type {Point | undefined} */ (undefined));
  const { frames } = useFrames(doc, "texture.draw", camera, { channels });
  if (!data || problems) return h(Unloaded, { problems });

  const bounds = { x: 0, y: 0, w: data.info.width, h: data.info.height };
  const onHover = (/** @type {Point | undefined} */ at) =>
    setPixel(at && at.x >= 0 && at.y >= 0 && at.x < bounds.w && at.y < bounds.h ? { x: Math.floor(at.x), y: Math.floor(at.y) } : undefined);
  const exportPNG = () => doc.ask("texture.export").then((png) => download(`${doc.name.replace(/(\.pvr)?\.[^./]*$/i, "")}.png`, png), toastError);
  return h(
    "div",
    { class: "split" },
    h(
      "div",
      { class: "column" },
      h(
        "div",
        { class: "toolbar" },
        h(Segmented, { label: "Channels", value: channels, onChange: setChannels, options: [["rgba", "Picture"], ["rgb", "Colour"], ["alpha", "Alpha"]] }),
        h("span", { class: "spacer" }),
        h(Backdrop, { value: background, onChange: setBackground }),
        h(Button, { icon: "download", label: "Export PNG", onClick: exportPNG }, "Export PNG"),
      ),
      h(Notices, { problems: data.problems }),
      h(
        Stage,
        { label: "Texture", camera, onCamera: setCamera, frames, bounds, maxFitZoom: 8, background: background || undefined, overlay: h(InWorld, { camera, bounds }), onHover },
        pixel && h(PixelReadout, { doc, pixel }),
      ),
    ),
    h("aside", { class: "inspector narrow" }, h(TextureSection, data)),
  );
}

/** @param {{doc: Doc, pixel: Point}} props */
function PixelReadout({ doc, pixel }) {
  const [r, g, b, a] = useQuery(doc, "texture.pixel", pixel).data ?? [];
  return h(
    "div",
    { class: "stage-float readout" },
    h("span", { class: "faint" }, `${pixel.x}, ${pixel.y}`),
    a !== undefined && [h("span", { class: "pixel-swatch", style: { background: `rgb(${r} ${g} ${b} / ${a / 255})` } }), `R ${r}  G ${g}  B ${b}  A ${a}`],
  );
}

/**
 * @param {{info: {width: number, height: number, container: string, wrapper?: string, pixelFormat?: string, levels?: number},
 *   premultiplied: boolean, memory: number, size: number, alphaFile: string}} props
 */
function TextureSection({ info: { width, height, container, wrapper, pixelFormat, levels = 0 }, premultiplied, memory, size, alphaFile }) {
  const powersOfTwo = [width, height].every((side) => (side & (side - 1)) === 0);
  return h(
    Section,
    { title: "Texture" },
    h(Fact, { label: "Size" }, `${width} × ${height}`, powersOfTwo && h("span", { class: "faint" }, ", powers of two")),
    h(Fact, { label: "File type" }, container, wrapper && ` in ${wrapper}`),
    pixelFormat && h(Fact, { label: "Pixel format" }, pixelFormat),
    h(Fact, { label: "Alpha" }, premultiplied ? "Premultiplied" : "Straight", alphaFile && `, from ${alphaFile}`),
    levels > 1 && h(Fact, { label: "Mipmaps" }, `${levels} levels`),
    h(Fact, { label: "On disk" }, formatBytes(size)),
    h(Fact, { label: "On the GPU" }, formatBytes(memory)),
  );
}

/** @type {View} */
export default { id: "texture", title: "Texture", rank: 10, accepts: (file) => file.kind === "texture", component: TextureView };
