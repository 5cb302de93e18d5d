// The effect's texture, and the choosing of one of the folder's images.

import { h } from "../../lib/preact/preact.js";
import { useState } from "../../lib/preact/hooks.js";
import { imageURL } from "../../core/api.js";
import { listing } from "../../core/session.js";
import { Thumbnail, matching } from "../../shell/tree.js";
import { Button, Empty, SearchBox, Segmented } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { FileButton, base64Of, baseName } from "../../ui/files.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { Effect } from "./values.js" */

const MAX_SHOWN = 60;

/**
 * @param {string} title
 * @returns {Promise<string | undefined>} the image's name
 */
export function chooseImage(title) {
  return openDialog(title, (close) => h(ImageChooser, { close }));
}

/** @param {{close: (name: string) => void}} props */
function ImageChooser({ close }) {
  const [search, setSearch] = useState("");
  const images = matching(listing.value.files.filter((file) => file.kind === "texture"), search);
  return h(
    "div",
    { class: "gallery" },
    h(SearchBox, { label: "Find an image", value: search, onInput: setSearch }),
    images.length === 0 && h(Empty, { icon: "image" }, search ? "No image matches." : "The folder has no images."),
    h(
      "div",
      { class: "cards" },
      images.slice(0, MAX_SHOWN).map((file) =>
        h("button", { key: file.name, type: "button", class: "card", title: file.name, "aria-label": file.name, onClick: () => close(file.name) }, h(Thumbnail, { file }), h("span", null, baseName(file.name))),
      ),
    ),
    images.length > MAX_SHOWN && h("p", { class: "faint" }, `${images.length - MAX_SHOWN} more; search to narrow them down.`),
  );
}

/**
 * Gives the effect an image from the user's machine, stored the way its last one was.
 * @param {Doc} doc
 * @param {Effect} effect
 * @param {File} file
 */
export async function uploadTexture(doc, effect, file) {
  await doc.edit("effect.setTexture", { name: file.name, data: await base64Of(file), embed: !effect.texture.file });
}

/** @param {{doc: Doc, effect: Effect}} props */
export function Texture({ doc, effect }) {
  const { name, file, width, height, id } = effect.texture;
  const choose = async () => {
    const chosen = await chooseImage("Choose a texture");
    if (chosen) await doc.edit("effect.setTexture", { name: chosen, embed: !file });
  };
  return [
    h(
      "div",
      { class: "effect-texture" },
      h("div", { class: "effect-texture-picture" }, width > 0 && h("img", { src: imageURL("effect.texture", doc.name, { id }), alt: "The texture" })),
      h("p", { title: file || name }, width ? baseName(file || name) || "Embedded image" : "No texture", h("span", { class: "faint" }, width ? ` ${width}×${height}` : " so dots are drawn")),
      h("div", { class: "row" }, h(Button, { icon: "image", label: "Choose a texture", onClick: choose }, "Choose"), h(FileButton, { label: "Upload a texture", onFile: (image) => uploadTexture(doc, effect, image) }, "Upload")),
    ),
    width > 0 &&
      h(Segmented, {
        label: "Where the texture is kept",
        value: !file,
        options: [[true, "Embedded"], [false, "File beside it"]],
        onChange: (embed) => embed === Boolean(file) && doc.edit("effect.setTexture", { embed }),
      }),
  ];
}
