// Effects that are made from presets, and those that are exported.

import { h } from "../../lib/preact/preact.js";
import { useState } from "../../lib/preact/hooks.js";
import { call, imageURL } from "../../core/api.js";
import { go } from "../../core/route.js";
import { listing } from "../../core/session.js";
import { createFile } from "../../shell/commands.js";
import { openDialog } from "../../ui/dialog.js";
import { download, folderOf, fromBase64 } from "../../ui/files.js";
import { Picture } from "../../ui/picture.js";
import { toast, toastError } from "../../ui/toast.js";
import { bytesOf } from "./colors.js";

/** @import { Doc } from "../../core/document.js" */

/**
 * @param {string} title
 * @param {string} hint
 * @returns {Promise<string | undefined>}
 */
export async function choosePreset(title, hint) {
  /** @type {string[] | undefined} */
  const names = await call("effect.presets").catch(toastError);
  return names && openDialog(title, (close) =>
    h("div", { class: "gallery" }, h("p", { class: "faint" }, hint), h("div", { class: "cards" }, names.map((preset) => h(PresetCard, { preset, onClick: () => close(preset) })))),
  );
}

/**
 * Plays once it has been pointed at.
 * @param {{preset: string, onClick: () => void}} props
 */
function PresetCard({ preset, onClick }) {
  const [moving, setMoving] = useState(false);
  return h(
    "button",
    { type: "button", class: "card preset", "aria-label": `${preset} preset`, onClick, onPointerEnter: () => setMoving(true) },
    h("span", { class: "thumbnail" }, h(Picture, { src: imageURL("effect.presetPicture", "", { preset, moving }) })),
    h("span", null, preset),
  );
}

export async function newEffect() {
  const preset = await choosePreset("New effect", "Start from one of the engine's classic effects.");
  if (!preset) return;
  const folder = folderOf(listing.value.files.find((file) => file.kind === "effect")?.name ?? "");
  const name = await createFile("Name the effect", "Create", `${folder}${preset}.plist`, (file) => call("effect.new", { ...file, preset }));
  if (name) go({ file: name });
}

/**
 * @param {Doc} doc
 * @param {string} extension
 */
function renamed(doc, extension) {
  return doc.name.replace(/(\.[^./]*)?$/, `.${extension}`);
}

/**
 * @param {Doc} doc
 * @param {"plist" | "pex"} format
 */
export async function exportFile(doc, format) {
  const name = renamed(doc, format);
  const exported = await doc.edit("effect.export", { name });
  if (!exported) return;
  download(name, fromBase64(exported.data));
  for (const { message } of exported.lost) toast(message, "warning");
}

/**
 * @param {Doc} doc
 * @param {number} seed
 * @param {string} background
 */
export async function exportGIF(doc, seed, background) {
  toast("Rendering the GIF…");
  await doc.edit("effect.gif", { seed, background: bytesOf(background) }).then((data) => data && download(renamed(doc, "gif"), data));
}
