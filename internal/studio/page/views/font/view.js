import { h } from "../../lib/preact/preact.js";
import { useEffect, useMemo, useState } from "../../lib/preact/hooks.js";
import { useMemory, useQuery } from "../../core/document.js";
import { fitted, useCamera } from "../../stage/camera.js";
import { useFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Field, Section, Segmented, valueOf } from "../../ui/controls.js";
import { Backdrop, Cutout, DARK_BACKDROP, Fact, FileLink, Notices, Unloaded } from "../../ui/facts.js";
import { Icon } from "../../ui/icons.js";
import { NumberBox, Slider, count, formatNumber } from "../../ui/numbers.js";
import { Roster } from "../../ui/roster.js";
import { InWorld } from "../sheet/outlines.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */
/** @import { View, ViewProps } from "../../core/views.js" */

/** @typedef {[code: number, width: number, height: number, x: number, y: number, advance: number]} Glyph */
/** @typedef {{text: string, width: number, spacing: number, align: number}} Sample */
/**
 * @typedef {{format: string, face: string, size: number, lineHeight: number, base: number, kerning: number,
 *   glyphs: Glyph[], pages: {file: string, width: number, height: number}[], problems: Problem[]}} Font
 */

const PANGRAM = "The quick brown fox\njumps over the lazy dog";
const MAX_FIT_ZOOM = 2;
const MAX_TEXT = 16384;

/** @param {number} code */
const charOf = (code) => (code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code) : "\ufffd");
/** @param {number} code */
const codeText = (code) => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;

/**
 * Returns something that the font can write.
 * @param {Glyph[]} glyphs
 */
function specimen(glyphs) {
  const chars = new Set(glyphs.map(([code]) => charOf(code)));
  const sentence = [PANGRAM, PANGRAM.toUpperCase()].find((text) => [...text].every((char) => char === "\n" || chars.has(char)));
  return sentence ?? [...chars].filter((char) => char > " ").slice(0, 16).join("");
}

/** @param {ViewProps} props */
function FontView({ doc }) {
  const { data, problems } = useQuery(doc, "font.open");
  return data && !problems ? h(Specimen, { doc, font: data }) : h(Unloaded, { problems });
}

/** @param {{doc: Doc, font: Font}} props */
function Specimen({ doc, font }) {
  const first = useMemo(() => ({ text: specimen(font.glyphs), width: 0, spacing: 0, align: 0 }), []);
  const [sample, setSample] = useMemory(doc, "sample", first);
  const [background, setBackground] = useMemory(doc, "backdrop", DARK_BACKDROP);
  const [camera, setCamera] = useCamera(doc, "font");
  const { data: size, problems } = useQuery(doc, "font.measure", sample);
  const { frames } = useFrames(doc, "font.draw", camera, sample);
  const bounds = size && { x: 0, y: 0, w: size.width, h: size.height };
  useEffect(() => {
    // What is typed stays in sight.
    const outside = (/** @type {number} */ side, /** @type {number} */ centre, /** @type {number} */ room) => Math.max(centre, side - centre) * camera.zoom > room / 2;
    if (bounds && camera.width && (outside(bounds.w, camera.x, camera.width) || outside(bounds.h, camera.y, camera.height))) setCamera(fitted(camera, bounds, camera.zoom));
  }, [size?.width, size?.height]);

  const set = (/** @type {Partial<Sample>} */ changes) => setSample({ ...sample, ...changes });
  const missing = [...(size?.missing ?? "")];
  return h(
    "div",
    { class: "split font" },
    h(Glyphs, { doc, glyphs: font.glyphs, onPick: (char) => set({ text: sample.text + char }) }),
    h(
      "div",
      { class: "column" },
      h(Notices, { problems: problems ?? font.problems }),
      h(Stage, { label: "Label", camera, onCamera: setCamera, frames, bounds, maxFitZoom: MAX_FIT_ZOOM, background: background || undefined, overlay: bounds && h(InWorld, { camera, bounds }) }),
      h(
        "div",
        { class: "font-text" },
        h("textarea", { "aria-label": "Text", placeholder: "Type to try the font", rows: 3, maxLength: MAX_TEXT, spellcheck: false, value: sample.text, onInput: (/** @type {Event} */ event) => set({ text: valueOf(event) }) }),
        h(
          "p",
          { class: "row font-missing", role: "status" },
          missing.length
            ? [h(Icon, { name: "warning" }), "No glyph for", missing.slice(0, 40).map((char) => h("kbd", { title: codeText(char.codePointAt(0) ?? 0) }, char))]
            : [h(Icon, { name: "check" }), h("span", { class: "faint" }, "The font has every character.")],
        ),
      ),
    ),
    h(
      "aside",
      { class: "inspector narrow" },
      h(
        Section,
        { title: "Label" },
        h(Field, { label: "Align" }, h(Segmented, { label: "Align", value: sample.align, options: [[0, "Left"], [1, "Centre"], [2, "Right"]], onChange: (align) => set({ align }) })),
        slider("Wrap at", sample.width, 0, 1024, (width) => set({ width })),
        slider("Line spacing", sample.spacing, -32, 64, (spacing) => set({ spacing })),
        h(Field, { label: "Background" }, h(Backdrop, { value: background, onChange: setBackground })),
        size && h(Fact, { label: "Measures" }, `${formatNumber(size.width)} × ${formatNumber(size.height)}, ${count(size.lines, "line")}`),
      ),
      h(FontSection, font),
    ),
  );
}

/**
 * @param {string} label
 * @param {number} value
 * @param {number} min
 * @param {number} max of the slider; more can be typed
 * @param {(value: number) => unknown} onChange
 */
function slider(label, value, min, max, onChange) {
  return h(Field, { label }, h(Slider, { label: `${label} slider`, value, min, max, step: 1, onChange }), h(NumberBox, { label, value, min, max: 1e5, onChange }));
}

/** @param {Font} font */
function FontSection({ format, face, size, lineHeight, base, kerning, pages }) {
  return h(
    Section,
    { title: "Font" },
    h(Fact, { label: "Format" }, format),
    face && h(Fact, { label: "Face" }, `${face}, ${Math.abs(size)} px`),
    h(Fact, { label: "Line height" }, lineHeight, base > 0 && `, baseline at ${base}`),
    h(Fact, { label: "Kerning" }, count(kerning, "pair")),
    pages.map(({ file, width, height }) => h(Fact, { label: "Texture" }, h(FileLink, { file }), `, ${width} × ${height}`)),
  );
}

/**
 * A search finds the characters typed, or a code such as U+4E2D.
 * @param {{doc: Doc, glyphs: Glyph[], onPick: (char: string) => unknown}} props
 */
function Glyphs({ doc, glyphs, onPick }) {
  const [query, setQuery] = useState("");
  const [selected, setSelected] = useState(/** @type {Glyph | undefined} */ (undefined));
  const found = useMemo(
    () => glyphs.filter(([code]) => (/^u\+/i.test(query) ? codeText(code).startsWith(query.toUpperCase()) : !query || query.includes(charOf(code)))),
    [glyphs, query],
  );
  const row = (/** @type {Glyph} */ [code, width, height, , , advance]) => ({
    title: `${code > 32 ? `${charOf(code)}  ` : ""}${codeText(code)}`,
    note: `${width} × ${height}, advance ${advance}`,
    picture: h(Cutout, { doc, action: "font.glyph", args: { code }, side: 32 }),
  });
  return h(Roster, { noun: "glyph", total: glyphs.length, found, selected, query, onQuery: setQuery, row, onSelect: setSelected, onActivate: ([code]) => onPick(charOf(code)) });
}

/** @type {View} */
export default { id: "font", title: "Font", rank: 10, accepts: (file) => file.kind === "font", component: FontView };
