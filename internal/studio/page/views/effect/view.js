import { h } from "../../lib/preact/preact.js";
import { useEffect, useMemo, useState } from "../../lib/preact/hooks.js";
import { useMemory } from "../../core/document.js";
import { useStore } from "../../core/store.js";
import { isTyping } from "../../shell/keys.js";
import { fitted, useCamera } from "../../stage/camera.js";
import { Stage } from "../../stage/stage.js";
import { Button } from "../../ui/controls.js";
import { DropZone } from "../../ui/files.js";
import { Menu } from "../../ui/menu.js";
import { Problems } from "../../ui/problems.js";
import { BackdropMenu, backdrop, stageLook } from "./backdrop.js";
import { choosePreset, exportFile, exportGIF, newEffect } from "./files.js";
import { Gizmos, dragOf, emitterPlace, gizmosOf } from "./handles.js";
import { uploadTexture } from "./images.js";
import { Inspector } from "./inspector.js";
import { Player } from "./player.js";
import { Counts, Transport } from "./transport.js";
import { useEffectFile } from "./values.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { Starter, View, ViewProps } from "../../core/views.js" */
/** @import { Rect } from "../../stage/camera.js" */
/** @import { Effect, Values } from "./values.js" */

const MAX_FIT_ZOOM = 4;

/** @param {ViewProps} props */
function EffectView({ doc }) {
  const { effect, problems } = useEffectFile(doc);
  const [creator, setCreator] = useMemory(doc, "creator", false);
  const [presetsApplied, setPresetsApplied] = useState(0);
  const player = usePlayer(doc, creator);
  doc.memory.set("saveAs", "effect.saveAs");
  if (!effect) return h("div", { class: "page" }, h(Problems, { problems }));

  const applyPreset = async () => {
    const preset = await choosePreset("Presets", "A preset replaces the motion and the look. The texture stays, and Undo takes it back.");
    if (!preset) return;
    await doc.edit("effect.applyPreset", { preset });
    if (player.state.value.playing) player.seek(1);
    setPresetsApplied(presetsApplied + 1);
  };
  return h(
    DropZone,
    { class: "split", hint: "Drop an image to make it the texture", onFile: (file) => uploadTexture(doc, effect, file) },
    h(
      "div",
      { class: "column" },
      h(Toolbar, { doc, effect, player, onPresets: applyPreset }),
      h(Preview, { doc, effect, player, creator, presetsApplied }),
      h(Transport, { player, ticks: effect.ticks }),
    ),
    h(Inspector, { doc, effect, creator, onCreator: setCreator }),
  );
}

/**
 * @param {Doc} doc
 * @param {boolean} creator
 */
function usePlayer(doc, creator) {
  const player = useMemo(() => new Player(doc), []);
  useEffect(() => player.start(), []);
  useEffect(() => player.edited(), [useStore(doc.state).revision, creator]);
  useEffect(() => {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const command = { " ": () => player.toggle(), ".": () => player.step(), r: () => player.seek(1) }[event.key];
      const pressesControl = event.key === " " && /** @type {Element} */ (event.target).matches("button, [type=checkbox], [type=color]");
      if (!command || event.ctrlKey || event.metaKey || pressesControl || isTyping(event) || document.querySelector("dialog")) return;
      event.preventDefault();
      command();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return player;
}

/** @param {{doc: Doc, effect: Effect, player: Player, onPresets: () => unknown}} props */
function Toolbar({ doc, effect, player, onPresets }) {
  const { color, handles } = useStore(stageLook);
  const exports = [
    { title: "cocos plist", icon: "plist", run: () => exportFile(doc, "plist") },
    { title: "Starling pex", icon: "file", run: () => exportFile(doc, "pex") },
    { title: "Animated GIF", icon: "animation", run: () => exportGIF(doc, player.state.value.seed, color) },
  ];
  return h(
    "div",
    { class: "toolbar" },
    h(Button, { icon: "effect", look: "quiet", label: "Presets", onClick: onPresets }, "Presets"),
    h(BackdropMenu, { center: emitterPlace(effect.values) }),
    h(Button, { icon: "target", look: "quiet", label: "Show the handles", pressed: handles, onClick: () => stageLook.set({ handles: !handles }) }, "Handles"),
    h("span", { class: "spacer" }),
    h(Menu, { label: "Export", icon: "download", text: "Export", items: exports }),
  );
}

/**
 * The one part that renders for every frame.
 * @param {{doc: Doc, effect: Effect, player: Player, creator: boolean, presetsApplied: number}} props
 */
function Preview({ doc, effect, player, creator, presetsApplied }) {
  const [camera, setCamera] = useCamera(doc, "effect");
  const { frame } = useStore(player.shown);
  const { color, handles } = useStore(stageLook);
  const behind = useStore(backdrop).frame;
  /** Values that are being tried with Shift held, and are not the file's. */
  const [trial, setTrial] = useState(/** @type {Values} */ ({}));
  const values = { ...effect.values, ...trial };
  const at = emitterPlace(values);
  player.scene = { camera, at, creator };

  const extent = useExtent(doc, [effect.values.emitterType, presetsApplied]);
  const bounds = extent && { ...extent, x: extent.x + at.x, y: extent.y + at.y };
  useEffect(() => void (presetsApplied && bounds && setCamera(fitted(camera, bounds, MAX_FIT_ZOOM))), [extent]);

  const gizmos = handles ? gizmosOf(values, camera) : [];
  const onDrag = (/** @type {unknown} */ _, /** @type {PointerEvent} */ press) => {
    const trying = press.shiftKey && /** @type {Element} */ (press.target).closest("[data-name=Emitter]");
    const drag = dragOf(gizmos, press, trying ? setTrial : effect.set);
    return drag && { ...drag, end: () => setTrial({}) };
  };
  const frames = [behind, frame].filter((layer) => layer !== undefined);
  return h(
    Stage,
    { label: "Effect preview", camera, onCamera: setCamera, frames, background: color, bounds, maxFitZoom: MAX_FIT_ZOOM, onDrag, overlay: h(Gizmos, { gizmos, set: effect.set }) },
    frame && h(Counts, { info: frame.info, most: values.maxParticles }),
  );
}

/**
 * Returns the room that the effect and its handles take around the emitter.
 * @param {Doc} doc
 * @param {unknown[]} inputs
 */
function useExtent(doc, inputs) {
  const [extent, setExtent] = useState(/** @type {Rect | undefined} */ (undefined));
  const margin = 40;
  const widen = (/** @type {Rect} */ r) => {
    const [x, y] = [Math.min(r.x, -margin), Math.min(r.y, -margin)];
    setExtent({ x, y, w: Math.max(r.x + r.w, margin) - x, h: Math.max(r.y + r.h, margin) - y });
  };
  useEffect(() => void doc.ask("effect.bounds").then(widen, () => {}), inputs);
  return extent;
}

/** @type {Starter[]} */
export const starters = [{ title: "New effect…", hint: "From a gallery of presets", icon: "effect", run: newEffect }];

/** @type {View} */
export default { id: "effect", title: "Effect", rank: 10, accepts: (file) => file.kind === "effect", component: EffectView };
