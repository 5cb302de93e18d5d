import { h } from "../../lib/preact/preact.js";
import { addressOf } from "../../core/route.js";
import { Button, Section } from "../../ui/controls.js";
import { Cutout, Fact, FileLink, Meter, formatBytes } from "../../ui/facts.js";
import { DropZone, FileButton, baseName, download } from "../../ui/files.js";
import { formatNumber } from "../../ui/numbers.js";
import { toastError } from "../../ui/toast.js";
import { boxPath } from "./outlines.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { Layout, SheetFrame, SheetPage } from "./outlines.js" */

const TURNS = ["", "90° clockwise", "180°", "90° anticlockwise"];
const PREVIEW_SIDE = 512;

/** @param {number[]} numbers */
function pair(numbers) {
  return numbers.slice(0, 2).map((n) => formatNumber(n)).join(", ");
}

/**
 * @param {Doc} doc
 * @param {SheetFrame} frame
 * @param {boolean} trimmed
 */
function exportFrame(doc, { name }, trimmed) {
  const file = `${baseName(name).replace(/\.(png|jpe?g|bmp|tga|tiff?|webp|gif|psd)$/i, "")}.png`;
  return doc.ask("sheet.cut", { frame: name, trimmed }).then((png) => download(file, png), toastError);
}

/** @param {{doc: Doc, layout: Layout, frame: SheetFrame, onReplace: (file: File) => unknown}} props */
export function FrameSection({ doc, layout, frame, onReplace }) {
  const { name, aliases, box, source, trim, turns, offset, anchor, stretch, mesh, line } = frame;
  const trimmed = trim[2] !== source[0] || trim[3] !== source[1];
  const cocos = layout.format.startsWith("cocos");
  return h(
    Section,
    { title: "Frame" },
    h(DropZone, { hint: "Replace", onFile: onReplace }, h(FramePreview, { doc, frame })),
    h("h2", { class: "frame-name" }, name),
    h(Fact, { label: "Size" }, source.join(" × ")),
    trimmed && h(Fact, { label: "Trimmed to" }, `${trim[2]} × ${trim[3]} at ${pair(trim)}`),
    trimmed && cocos && h(Fact, { label: "Offset", hint: "From the source's centre to the trimmed centre, y up" }, pair(offset)),
    h(Fact, { label: "Anchor", hint: `Fractions of the size, y ${cocos ? "up" : "down"}` },
      anchor ? pair([anchor[0], cocos ? 1 - anchor[1] : anchor[1]]) : h("span", { class: "faint" }, "The sprite's own")),
    h(Fact, { label: "Position" }, pair(box), turns > 0 && `, turned ${TURNS[turns]}`),
    stretch && h(Fact, { label: "Stretches" }, `${stretch[2]} × ${stretch[3]} at ${pair(stretch)}`),
    mesh && h(Fact, { label: "Triangles" }, mesh.length / 6),
    aliases && h(Fact, { label: "Also named" }, aliases.join(", ")),
    line > 0 && h(Fact, { label: "Defined at" }, h("a", { href: addressOf({ file: doc.name, view: "source", line }) }, `line ${line}`)),
    h(
      "div",
      { class: "frame-actions" },
      h(Button, { icon: "download", label: "Export frame", onClick: () => exportFrame(doc, frame, false) }, "Export"),
      h(FileButton, { label: "Replace frame", onFile: onReplace }, "Replace…"),
      trimmed && h(Button, { look: "quiet", label: "Export trimmed", onClick: () => exportFrame(doc, frame, true) }, "Export without the clear margins"),
    ),
  );
}

/**
 * The frame as its artist drew it, with what the packer kept and the anchor.
 * @param {{doc: Doc, frame: SheetFrame}} props
 */
function FramePreview({ doc, frame: { name, source: [width, height], trim, stretch, anchor = [0.5, 0.5] } }) {
  const dot = `M${anchor[0] * width} ${anchor[1] * height}h0.001`;
  return h(
    "div",
    { class: "frame-preview checkered" },
    h(
      "div",
      { class: Math.max(width, height) <= 80 ? "pixelated" : "" },
      h(Cutout, { doc, action: "sheet.cut", args: { frame: name }, side: PREVIEW_SIDE }),
      h(
        "svg",
        { class: "outlines world-pixels", viewBox: `0 0 ${width} ${height}` },
        h("path", { class: "outline-source", d: boxPath([0, 0, width, height]) }),
        h("path", { class: "outline-frame", d: boxPath(trim) + (stretch ? boxPath(stretch) : "") }),
        h("path", { class: "outline-anchor-ring", d: dot }),
        h("path", { class: "outline-anchor", d: dot }),
      ),
    ),
  );
}

/** @param {{layout: Layout, page?: SheetPage}} props */
export function SheetSection({ layout, page }) {
  return h(
    Section,
    { title: "Sheet" },
    h(Fact, { label: "Format" }, layout.format),
    page?.file && h(Fact, { label: "Texture" }, h(FileLink, { file: page.file }), `, ${page.width} × ${page.height}`),
    page?.type && [
      h(Fact, { label: "Stored as" }, page.type, page.premultiplied && ", premultiplied"),
      h(Fact, { label: "On the GPU" }, formatBytes(page.memory)),
      h(Fact, { label: "Occupancy" }, h(Meter, { label: "Occupancy", value: page.occupancy })),
    ],
  );
}
