import { h } from "../../lib/preact/preact.js";
import { useEffect, useMemo, useRef, useState } from "../../lib/preact/hooks.js";
import { useAnswer, useQuery } from "../../core/document.js";
import { addressOf } from "../../core/route.js";
import { Store, useStore } from "../../core/store.js";
import { isTyping } from "../../shell/keys.js";
import { useCamera } from "../../stage/camera.js";
import { useFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Button, Checkbox, Empty } from "../../ui/controls.js";
import { Problems } from "../../ui/problems.js";
import { commandFor, TOOLS } from "./commands.js";
import { Facts, Lands, Legend, Selection, swatch } from "./inspector.js";
import { titleOf } from "./model.js";
import { Overlay } from "./overlay.js";
import { LandPalette, PlantPalette } from "./palette.js";
import { PathPanel, usePath } from "./path.js";
import { carriedAt, click, press } from "./pointer.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { View, ViewProps } from "../../core/views.js" */
/** @import { Point, Rect } from "../../stage/camera.js" */
/** @import { Editor, Settings, World } from "./model.js" */

/** @param {ViewProps} props */
function WorldView({ doc, place }) {
  const { data: world, problems } = useQuery(doc, "world.open");
  // An isometric or hexagonal map is sound, and has a picture, though it makes no world.
  const onlyPicture = problems?.[0].code === "map-orientation" && !place.view;
  useEffect(() => void (onlyPicture && location.replace(addressOf({ file: doc.name, view: "preview" }))), [onlyPicture]);
  if (onlyPicture) return null;
  if (problems) return h("div", { class: "page" }, h("h1", null, "This world cannot be baked"), h(Problems, { problems }));
  return world ? h(WorldEditor, { doc, world }) : h(Empty, { icon: "world" }, "Baking…");
}

/**
 * Returns the view's settings, which last while the user looks at other files.
 * @param {Doc} doc
 * @param {World} world
 * @returns {Store<Settings>}
 */
function settingsOf(doc, world) {
  const top = world.lands.at(-1);
  if (!doc.memory.has("world")) {
    const brush = { image: top?.image, landType: top?.type ?? 1, plantType: world.kinds.at(0)?.type ?? 1 };
    doc.memory.set("world", new Store({ tool: "select", grid: false, plants: true, snap: false, selection: [], size: 1, ignoreCosts: false, ...brush }));
  }
  return doc.memory.get("world");
}

/**
 * Returns the world's picture, and asks again while parts of it are still to come.
 * @param {Doc} doc
 * @param {Editor["camera"]} camera
 * @param {Settings} settings
 */
function usePicture(doc, camera, { grid, plants, selection }) {
  const [round, setRound] = useState(0);
  const picture = useFrames(doc, "world.draw", camera, { grid, plants, selection, round });
  const info = picture.frames.at(0)?.info;
  useEffect(() => void (info?.pending && setRound(round + 1)), [info]);
  return { ...picture, info };
}

/** @param {{doc: Doc, world: World}} props */
function WorldEditor({ doc, world }) {
  const store = settingsOf(doc, world);
  const settings = useStore(store);
  const [camera, setCamera] = useCamera(doc, "world");
  const [hover, setHover] = useState(/** @type {Point | undefined} */ (undefined));
  const [band, setBand] = useState(/** @type {Rect | undefined} */ (undefined));
  const { frames, info, problems } = usePicture(doc, camera, settings);
  const path = usePath(doc, settings);
  const plants = useMemo(() => (info?.plants ?? []).map((/** @type {number[]} */ [index, type, x, y]) => ({ land: false, index, type, x, y })), [info]);
  const selected = info && settings.selection.length ? info.selection : [];
  /** @type {Editor} */
  const editor = { doc, world, camera, setCamera, settings, set: (changes) => store.set(changes), selected, plants };
  useKeys(editor);

  const faults = [...(problems ?? []), ...(info?.problems ?? []), ...world.problems];
  const editing = world.editable && settings.tool === "select";
  return h(
    "div",
    { class: `split world world-tool-${settings.tool} ${editing && hover && carriedAt(editor, hover) ? "world-can-carry" : ""}` },
    h(
      "div",
      { class: "column" },
      h(Toolbar, { editor }),
      h(
        Stage,
        {
          label: "World", camera, onCamera: setCamera, frames, background: world.background, bounds: world.home, maxFitZoom: 2, onHover: setHover,
          onClick: (at, event) => click(editor, at, event),
          onDrag: (at, event) => press(editor, at, event, setBand),
          overlay: h(Overlay, { editor, hover, band, path: path.data }),
        },
        hover && h(Readout, { editor, at: hover }),
        info && (info.pending || !info.detailed) && h("div", { class: "stage-float world-notice" }, info.pending ? "Reading chunks…" : "Zoom in to see the grid and the entities"),
      ),
    ),
    h(
      "div",
      { class: "inspector world-inspector" },
      h(Problems, { problems: faults }),
      editing && h(Selection, { editor }),
      editing && h(Lands, { editor }),
      settings.tool === "land" && h(LandPalette, { editor }),
      settings.tool === "plant" && h(PlantPalette, { editor }),
      settings.tool === "path" && h(PathPanel, { editor, path: path.data, problems: path.problems }),
      h(Legend, { key: `types ${editing}`, editor, closed: editing && innerHeight < 900 }),
      h(Facts, { editor, closed: world.editable && innerHeight < 900, loaded: info?.chunks ?? 0 }),
    ),
  );
}

/**
 * Listens before the stage does, whose arrows would pan.
 * @param {Editor} editor
 */
function useKeys(editor) {
  const latest = useRef(editor);
  latest.current = editor;
  useEffect(() => {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const ours = event.target === document.body || (event.target instanceof Element && event.target.closest(".world"));
      const command = ours && !isTyping(event) && commandFor(latest.current, event);
      if (!command) return;
      event.preventDefault();
      command();
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);
}

/** @param {{editor: Editor}} props */
function Toolbar({ editor: { world, settings, set } }) {
  return h(
    "div",
    { class: "toolbar" },
    TOOLS.filter(({ edits }) => world.editable || !edits).map(({ tool, title, icon, key }) =>
      h(Button, { icon, look: "quiet", label: `${title} tool`, keys: key.toUpperCase(), pressed: settings.tool === tool, onClick: () => set({ tool }) }, title)),
    h("span", { class: "spacer" }),
    h(
      "div",
      { class: "row world-toggles" },
      world.editable && h(Checkbox, { label: "Snap to cells", checked: settings.snap, onChange: (snap) => set({ snap }) }),
      h(Checkbox, { label: world.editable ? "Plants" : "Entities", checked: settings.plants, onChange: (plants) => set({ plants }) }),
      h(Button, { icon: "grid", look: "quiet", label: "Collision grid", keys: "G", pressed: settings.grid, onClick: () => set({ grid: !settings.grid }) }, "Collision"),
    ),
  );
}

/**
 * What is under the pointer, in the numbers of the world's own files.
 * @param {{editor: Editor, at: Point}} props
 */
function Readout({ editor: { doc, world }, at }) {
  const { data: cell } = useAnswer(doc, () => doc.ask("world.probe", at), [Math.floor(at.x / world.cell.x), Math.floor(at.y / world.cell.y)]);
  const type = world.types.find((one) => one.type === cell?.type);
  return h(
    "div",
    { class: "stage-float world-readout" },
    h("span", null, `${Math.round(at.x)}, ${Math.round(world.up ? -at.y : at.y)}`),
    cell && h("span", { class: "faint" }, `cell ${cell.x}, ${cell.y}`),
    cell && h("span", { class: "row" }, swatch(type?.color), titleOf(world.types, cell.type), type?.solid && h("span", { class: "badge" }, "solid")),
  );
}

/** @type {View} */
export default { id: "world", title: "World", rank: 10, accepts: ({ kind }) => ["world", "plant-list", "map"].includes(kind), component: WorldView };
