import { h } from "../../lib/preact/preact.js";
import { useEffect, useMemo, useState } from "../../lib/preact/hooks.js";
import { newGesture, useMemory, useQuery } from "../../core/document.js";
import { toWorld, useCamera } from "../../stage/camera.js";
import { useFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Button, Select } from "../../ui/controls.js";
import { Backdrop, Cutout, Notices, Unloaded, byName } from "../../ui/facts.js";
import { FileButton, base64Of } from "../../ui/files.js";
import { count } from "../../ui/numbers.js";
import { Roster, matcher } from "../../ui/roster.js";
import { toast, toastError } from "../../ui/toast.js";
import { FrameSection, SheetSection } from "./inspector.js";
import { InWorld, Outlines, Veil, boundsOf, frameAt } from "./outlines.js";
import { packFolder } from "./packer.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */
/** @import { Starter, View, ViewProps } from "../../core/views.js" */
/** @import { Camera } from "../../stage/frames.js" */
/** @import { Layout, SheetFrame } from "./outlines.js" */

/** @param {ViewProps} props */
function SheetView({ doc, place }) {
  const { data, problems } = useQuery(doc, "sheet.open");
  return data && !problems ? h(Sheet, { doc, wanted: place.key, ...data }) : h(Unloaded, { problems });
}

/** @param {{doc: Doc, layout: Layout, problems: Problem[], wanted?: string}} props */
function Sheet({ doc, layout, problems, wanted }) {
  const [query, setQuery] = useMemory(doc, "frame search", "");
  const [name, setName] = useMemory(doc, "frame", "");
  const [chosenPage, setPage] = useMemory(doc, "page", 0);
  const [camera, setCamera] = useCamera(doc, "sheet");
  const sorted = useMemo(() => layout.frames.toSorted((a, b) => byName(a.name, b.name)), [layout]);
  const found = useMemo(() => {
    const matches = matcher(query);
    return sorted.filter((frame) => matches(frame.name) || frame.aliases?.some(matches));
  }, [sorted, query]);
  const selected = layout.frames.find((frame) => frame.name === name);
  const page = selected?.page ?? Math.min(chosenPage, layout.pages.length - 1);

  const reveal = (/** @type {SheetFrame} */ frame) => {
    setName(frame.name);
    setPage(frame.page);
    setCamera(showing(camera, frame.box));
  };
  useEffect(() => void (wanted && setName(wanted)), [wanted]);
  const onFiles = async (/** @type {File[]} */ files, /** @type {SheetFrame | undefined} */ target) => {
    const changed = await putImages(doc, layout, files, target);
    if (changed) setName(changed);
  };
  const onPage = (/** @type {number} */ next) => {
    setName("");
    setPage(next);
  };
  const row = (/** @type {SheetFrame} */ frame) => ({
    title: frame.name,
    note: frame.source.join(" × "),
    picture: h(Cutout, { doc, action: "sheet.cut", args: { frame: frame.name, trimmed: true }, side: 32 }),
  });
  return h(
    "div",
    { class: "split sheet" },
    h(Roster, { noun: "frame", total: sorted.length, found, selected, query, onQuery: setQuery, row, onSelect: reveal }),
    h(Texture, { doc, layout, problems, page, onPage, camera, onCamera: setCamera, found: query ? found : undefined, selected, onSelect: setName, onFiles }),
    h(
      "aside",
      { class: "inspector narrow" },
      selected && h(FrameSection, { doc, layout, frame: selected, onReplace: (file) => onFiles([file], selected) }),
      h(SheetSection, { layout, page: layout.pages[page] }),
      !selected && h("p", { class: "sheet-hint faint" }, "Click a frame to inspect or export it. Drop an image on a frame to replace it, or between frames to add one."),
    ),
  );
}

/**
 * Returns the camera, moved if need be so that a box is in sight.
 * @param {Camera} camera
 * @param {number[]} box
 * @returns {Camera}
 */
function showing(camera, [x, y, w, h]) {
  const centre = { x: x + w / 2, y: y + h / 2 };
  const inSight = (2 * Math.abs(centre.x - camera.x) + w) * camera.zoom <= camera.width && (2 * Math.abs(centre.y - camera.y) + h) * camera.zoom <= camera.height;
  return inSight ? camera : { ...camera, ...centre };
}

/**
 * Puts images in the sheet, as one step of undo. One alone replaces `target`;
 * otherwise each replaces the frame of its own name, or is added.
 * @param {Doc} doc
 * @param {Layout} layout
 * @param {File[]} files
 * @param {SheetFrame} [target]
 * @returns {Promise<string>} the last frame that was put, if any
 */
async function putImages(doc, layout, files, target) {
  const stem = (/** @type {string} */ name) => name.replace(/\.[^./]*$/, "");
  const gesture = newGesture();
  let last = "";
  for (const file of files) {
    const namesake = layout.frames.find(({ name }) => name === file.name) ?? layout.frames.find(({ name }) => stem(name) === stem(file.name));
    const old = files.length === 1 && target ? target : namesake;
    const frame = old?.name ?? (layout.format.startsWith("libgdx") ? stem(file.name) : file.name);
    try {
      const { changed, problems } = await doc.change("sheet.replace", { frame, name: file.name, data: await base64Of(file) }, gesture);
      toast(changed ? `${old ? "Replaced" : "Added"} ${frame}` : `${frame} already has these pixels`);
      for (const { severity, message } of problems) if (severity === "warning") toast(message, "warning");
      last = frame;
    } catch (error) {
      toastError(error);
    }
  }
  return last;
}

/**
 * The middle of the view: one page with its outlines.
 * @param {{doc: Doc, layout: Layout, problems: Problem[], page: number, onPage: (page: number) => unknown, camera: Camera,
 *   onCamera: (camera: Camera) => void, found?: SheetFrame[], selected?: SheetFrame, onSelect: (name: string) => unknown,
 *   onFiles: (files: File[], target?: SheetFrame) => unknown}} props
 */
function Texture({ doc, layout, problems, page, onPage, camera, onCamera, found, selected, onSelect, onFiles }) {
  const [shown, setShown] = useMemory(doc, "outlines", { outline: true, trim: false, anchor: false });
  const [background, setBackground] = useMemory(doc, "backdrop", "");
  const [hovered, setHovered] = useState(/** @type {SheetFrame | undefined} */ (undefined));
  const [dragged, setDragged] = useState(0);
  const { frames } = useFrames(doc, "sheet.draw", camera, { page });
  const onThisPage = (/** @type {SheetFrame[]} */ all) => all.filter((frame) => frame.page === page);
  const here = useMemo(() => onThisPage(layout.frames), [layout, page]);
  const matching = useMemo(() => onThisPage(found ?? []), [found, page]);
  const bounds = useMemo(() => boundsOf(layout.pages[page], here), [here]);

  const frameUnder = (/** @type {DragEvent} */ event) => {
    const { left, top } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return frameAt(here, toWorld(camera, { x: event.clientX - left, y: event.clientY - top }));
  };
  const dropping = {
    onDragOver(/** @type {DragEvent} */ event) {
      const files = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file").length;
      setDragged(files);
      setHovered(files === 1 ? frameUnder(event) : undefined);
    },
    onDragLeave: () => setDragged(0),
    onDrop(/** @type {DragEvent} */ event) {
      setDragged(0);
      setHovered(undefined);
      onFiles([...(event.dataTransfer?.files ?? [])], frameUnder(event));
    },
  };
  const toggle = (/** @type {keyof typeof shown} */ what, /** @type {string} */ text) =>
    h(Button, { look: "quiet", label: `Show ${text.toLowerCase()}`, pressed: shown[what], onClick: () => setShown({ ...shown, [what]: !shown[what] }) }, text);
  const overlay = h(
    InWorld,
    { camera, bounds },
    h(Outlines, { frames: here, kind: "all", ...shown }),
    found && h(Veil, { bounds, except: matching }),
    hovered && h(Outlines, { frames: [hovered], kind: "hovered", outline: true }),
    selected && h(Outlines, { frames: [selected], kind: "selected", outline: true, trim: true, anchor: true }),
  );
  const dropHint = hovered ? ["Replace ", h("b", null, hovered.name)] : `Add ${count(dragged, "image")}, or replace by name`;
  return h(
    "div",
    { class: "column" },
    h(
      "div",
      { class: "toolbar" },
      layout.pages.length > 1 && h(Select, { label: "Page", value: page, options: layout.pages.map((_, i) => /** @type {[number, string]} */ ([i, `Page ${i + 1}`])), onChange: onPage }),
      toggle("outline", "Outlines"), toggle("trim", "Trim"), toggle("anchor", "Anchors"),
      h("span", { class: "spacer" }),
      h(Backdrop, { value: background, onChange: setBackground }),
      h(FileButton, { label: "Add a frame", icon: "plus", onFile: (file) => onFiles([file]) }, "Add…"),
    ),
    h(Notices, { problems }),
    h(
      "div",
      { class: `column sheet-drop ${dragged ? "dropping" : ""}`, ...dropping },
      h(
        Stage,
        {
          label: "Texture", camera, onCamera, frames, bounds, overlay, background: background || undefined,
          onHover: (at) => setHovered(frameAt(here, at)), onClick: (at) => onSelect(frameAt(here, at)?.name ?? ""),
        },
        (dragged > 0 || hovered) &&
          h("div", { class: "stage-float readout" }, dragged ? h("span", null, dropHint) : [hovered?.name, h("span", { class: "faint" }, hovered?.source.join(" × "))]),
      ),
    ),
  );
}

/** @type {Starter[]} */
export const starters = [{ title: "Pack a folder…", hint: "Make a sprite sheet from images", icon: "sheet", run: packFolder }];

/** @type {View} */
export default { id: "sheet", title: "Sheet", rank: 10, accepts: (file) => file.kind === "sheet", component: SheetView };
