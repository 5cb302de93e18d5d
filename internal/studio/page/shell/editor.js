import { h } from "../lib/preact/preact.js";
import { useEffect, useErrorBoundary, useRef } from "../lib/preact/hooks.js";
import { problemsOf } from "../core/api.js";
import { useQuery } from "../core/document.js";
import { go } from "../core/route.js";
import { Store, useStore } from "../core/store.js";
import { viewsFor } from "../core/views.js";
import { Button, Segmented } from "../ui/controls.js";
import { Menu } from "../ui/menu.js";
import { Problems } from "../ui/problems.js";
import { toast } from "../ui/toast.js";
import { revert, save, saveAs } from "./commands.js";
import { MOD } from "./keys.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */
/** @import { Doc } from "../core/document.js" */
/** @import { Place } from "../core/route.js" */
/** @import { OpenFile, View } from "../core/views.js" */

/** The views that suit the open file, and the one in use. */
const offered = new Store({ views: /** @type {View[]} */ ([]), id: "" });

/** @param {{doc: Doc, place: Place}} props */
export function Editor({ doc, place }) {
  /** @type {{data?: OpenFile, problems?: import("../core/api.js").Problem[]}} */
  const { data: file, problems } = useQuery(doc, "open");
  const views = file && !problems ? viewsFor(file) : [];
  const view = views.find(({ id }) => id === place.view) ?? views[0];
  useEffect(() => offered.set({ views, id: view?.id }), [views.map(({ id }) => id).join(), view]);
  useReloadNotice(doc, Boolean(file));

  if (problems) return h("div", { class: "page" }, h("h1", null, "This file cannot be opened"), h(Problems, { problems }));
  return file && h(Boundary, { key: view.id }, h(view.component, { doc, file, place }));
}

/**
 * @param {Doc} doc
 * @param {boolean} shown
 */
function useReloadNotice(doc, shown) {
  const { reloads, dirty } = useStore(doc.state);
  const seen = useRef(reloads);
  if (shown && reloads > seen.current) toast(dirty ? "A file that this one uses has changed" : `Reloaded ${doc.name}`);
  seen.current = reloads;
}

/** @param {{children?: ComponentChildren}} props */
function Boundary({ children }) {
  const [error] = useErrorBoundary((cause) => console.error(cause));
  return error ? h("div", { class: "page" }, h("h1", null, "This view has failed; your changes are safe"), h(Problems, { problems: problemsOf(error) })) : children;
}

/** @param {{doc: Doc}} props */
export function DocumentTools({ doc }) {
  const { dirty, canUndo, canRedo } = useStore(doc.state);
  const { views, id } = useStore(offered);
  return [
    views.length > 1 &&
      h(Segmented, { label: "View", value: id, options: views.map((view) => /** @type {[string, string]} */ ([view.id, view.title])), onChange: (view) => go({ file: doc.name, view }) }),
    h(Button, { icon: "undo", label: "Undo", keys: `${MOD}Z`, disabled: !canUndo, onClick: () => doc.edit("undo") }),
    h(Button, { icon: "redo", label: "Redo", keys: `${MOD}Shift+Z`, disabled: !canRedo, onClick: () => doc.edit("redo") }),
    h(Button, { look: "primary", label: "Save file", keys: `${MOD}S`, disabled: !dirty, onClick: () => save(doc) }, "Save"),
    h(Menu, {
      label: "More",
      icon: "more",
      items: [
        { title: "Save as…", keys: `${MOD}Shift+S`, run: () => saveAs(doc) },
        { title: "Revert to saved", disabled: !dirty, run: () => revert(doc) },
      ],
    }),
  ];
}
