// The dialog that packs a folder, trying each change of the options at once.

import { h } from "../../lib/preact/preact.js";
import { useEffect, useMemo, useRef, useState } from "../../lib/preact/hooks.js";
import { call, problemsOf } from "../../core/api.js";
import { Doc, documentOf, useAnswer } from "../../core/document.js";
import { go } from "../../core/route.js";
import { listing } from "../../core/session.js";
import { useStore } from "../../core/store.js";
import { save } from "../../shell/commands.js";
import { fitted, useCamera } from "../../stage/camera.js";
import { useFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Button, Checkbox, Empty, Field, Select, TextBox } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { Meter, Notices, byName, formatBytes } from "../../ui/facts.js";
import { base64Of, baseName } from "../../ui/files.js";
import { Options, nameFor } from "./options.js";
import { InWorld, Outlines, boundsOf, frameAt } from "./outlines.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { ListedFile } from "../../core/session.js" */
/** @import { Flags } from "./options.js" */
/** @import { Layout } from "./outlines.js" */

/** @typedef {{name: string, size: number, replaces: boolean}} PackedFile */
/** @typedef {{job: string, layouts: Layout[], files: PackedFile[], kept: number, problems: Problem[]}} Trial */

const IMAGE_NAME = /\.(png|jpe?g|bmp|tga|tiff?|webp)$/i;

export async function packFolder() {
  /** @type {Doc | undefined} */
  const packed = await openDialog("Pack a folder", (close) => h(Packer, { close }));
  call("pack.end").catch(() => {}); // it only frees memory
  if (!packed) return;
  go({ file: packed.name });
  await save(packed);
}

/**
 * Returns each folder that holds images, and how many, counting those further down.
 * @param {ListedFile[]} files
 */
function imageFolders(files) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { name } of files.filter(({ name, kind }) => kind === "texture" && IMAGE_NAME.test(name))) {
    const steps = name.split("/").slice(0, -1);
    for (const folder of steps.length ? steps.map((_, i) => steps.slice(0, i + 1).join("/")) : ["."]) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts].sort(([a], [b]) => byName(a, b));
}

/** @param {{close: (packed?: Doc) => void}} props */
function Packer({ close }) {
  const scratch = useMemo(() => new Doc(""), []);
  const { files } = useStore(listing);
  const folders = useMemo(() => imageFolders(files), [files]);
  const [chosen, setChosen] = useState(/** @type {string | undefined} */ (undefined));
  const [brought, setBrought] = useState(/** @type {{name: string, images: number} | undefined} */ (undefined));
  const [typed, setTyped] = useState("");
  const [flags, setFlags] = useState(/** @type {Flags} */ ({}));
  const [repack, setRepack] = useState(false);
  const [failure, setFailure] = useState(/** @type {Problem[] | undefined} */ (undefined));
  const [applying, setApplying] = useState(false);

  const folder = chosen ?? folders.toSorted((a, b) => b[1] - a[1] || b[0].length - a[0].length).at(0)?.[0];
  const data = nameFor(typed || `${folder === "." ? "sheet" : folder || brought?.name || "sheet"}.plist`, flags);
  const args = { folder, data, repack, flags: Object.entries(flags) };
  const job = JSON.stringify([args, brought]);
  const ask = async () => {
    setFailure(undefined);
    return folder === undefined ? undefined : /** @type {Trial} */ ({ ...(await call("pack.try", args)), job });
  };
  const { data: trial, problems } = useAnswer(scratch, ask, [job, brought]);
  const ready = trial?.job === job && !problems && !applying;
  const exists = files.some(({ name }) => name === trial?.layouts[0].name);

  const bring = async (/** @type {File[]} */ all) => {
    const images = all.filter((file) => IMAGE_NAME.test(file.name) && !/(^|\/)\./.test(file.webkitRelativePath));
    const below = (/** @type {File} */ file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
    try {
      await call("pack.bring", await Promise.all(images.map(async (file) => ({ name: below(file), data: await base64Of(file) }))));
      setBrought({ name: all[0]?.webkitRelativePath.split("/")[0] || "sheet", images: images.length });
      setChosen("");
    } catch (error) {
      setFailure(problemsOf(error));
    }
  };
  const apply = async (/** @type {Trial} */ { layouts, files }) => {
    const doc = documentOf(layouts[0].name);
    setApplying(true);
    try {
      await doc.change("pack.apply", { ...args, replace: files.filter((file) => file.replaces).map((file) => file.name) });
      close(doc);
    } catch (error) {
      setFailure(problemsOf(error));
      setApplying(false);
    }
  };
  /** @type {[string, string][]} */
  const sources = folders.map(([name, images]) => [name, name === "." ? "The whole folder" : `${name} (${images})`]);
  if (brought) sources.unshift(["", `${brought.name}, from this computer (${brought.images})`]);
  return h(
    "div",
    { class: "packer", "aria-busy": folder !== undefined && !ready && !problems },
    h(
      "div",
      { class: "split" },
      h(
        "div",
        { class: "packer-options" },
        h(
          "div",
          { class: "section section-body" },
          h(Field, { label: "Images" }, sources.length > 0 && h(Select, { label: "Folder", value: folder, options: sources, onChange: setChosen }), h(FolderButton, { onFiles: bring })),
          h(Field, { label: "Sheet" }, h(TextBox, { label: "Sheet name", value: data, onCommit: (name) => setTyped(name.trim().replaceAll("\\", "/")) })),
          exists && h(Checkbox, { label: "Move sprites that could stay", checked: repack, onChange: setRepack }),
        ),
        h(Options, { flags, onChange: setFlags, inherits: exists }),
      ),
      h(
        "div",
        { class: "column" },
        h(Notices, { problems: failure ?? problems ?? trial?.problems }),
        trial ? h(Preview, { scratch, trial, stale: !ready }) : h(Empty, { icon: "sheet" }, folder === undefined ? "There are no images here. Choose a folder of this computer." : !problems && "Packing…"),
      ),
    ),
    h(
      "footer",
      null,
      h("p", { class: "packer-files" }, !problems && trial && (trial.files.length ? trial.files.map(fileNote) : "The sheet is up to date.")),
      h(Button, { label: "Cancel", onClick: close }, "Cancel"),
      h(Button, { look: "primary", label: "Pack and save", disabled: !ready || !trial?.files.length, onClick: () => trial && apply(trial) }, "Pack and save"),
    ),
  );
}

/** @param {PackedFile} file */
function fileNote({ name, size, replaces }) {
  return h("span", { title: name }, replaces && h("b", null, "Replaces "), baseName(name), " ", h("span", { class: "faint" }, formatBytes(size)));
}

/** @param {{onFiles: (files: File[]) => unknown}} props */
function FolderButton({ onFiles }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const label = "Choose a folder of this computer";
  const onChange = (/** @type {Event} */ event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (target.files?.length) onFiles([...target.files]);
    target.value = ""; // so that the same folder can be chosen again
  };
  return [
    h(Button, { icon: "folder", label, onClick: () => input.current?.click() }),
    h("input", { ref: input, type: "file", hidden: true, webkitdirectory: true, "data-label": label, onChange }),
  ];
}

/** @param {{scratch: Doc, trial: Trial, stale: boolean}} props */
function Preview({ scratch, trial, stale }) {
  const pages = useMemo(
    () => trial.layouts.flatMap((layout, sheet) => layout.pages.map((about, page) => ({ sheet, page, about, frames: layout.frames.filter((frame) => frame.page === page) }))),
    [trial],
  );
  const [chosen, setChosen] = useState(0);
  const [hovered, setHovered] = useState("");
  const at = Math.min(chosen, pages.length - 1);
  const { sheet, page, about, frames: sprites } = pages[at];
  const bounds = boundsOf(about, sprites);
  const [camera, setCamera] = useCamera(scratch, "trial");
  useEffect(() => void (camera.width && setCamera(fitted(camera, bounds, 4))), [bounds.w, bounds.h, camera.width, camera.height]);
  const { frames } = useFrames(scratch, "pack.draw", camera, { sheet, page, job: trial.job });
  const overlay = h(InWorld, { camera, bounds }, h(Outlines, { frames: sprites, kind: "all", outline: true }));
  const figure = (/** @type {string} */ label, /** @type {any} */ value) => h("div", { class: "packer-figure" }, h("span", { class: "faint" }, label), h("b", { "data-fact": label }, value));
  return h(
    "div",
    { class: `column packer-preview ${stale ? "stale" : ""}` },
    h(
      "div",
      { class: "packer-figures" },
      pages.length > 1 && h(Select, { label: "Page", value: at, options: pages.map((_, i) => /** @type {[number, string]} */ ([i, `Sheet ${i + 1} of ${pages.length}`])), onChange: setChosen }),
      figure("Size", `${about.width} × ${about.height}`),
      figure("Frames", sprites.length),
      trial.kept > 0 && figure("Not moved", trial.kept),
      figure("On the GPU", formatBytes(about.memory)),
      figure("Occupancy", h(Meter, { label: "Occupancy", value: about.occupancy })),
    ),
    h(
      Stage,
      { label: "Packed texture", camera, onCamera: setCamera, frames, bounds, overlay, onHover: (point) => setHovered(frameAt(sprites, point)?.name ?? "") },
      hovered && h("div", { class: "stage-float readout" }, hovered),
    ),
  );
}
