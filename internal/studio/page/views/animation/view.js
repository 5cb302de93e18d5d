import { h } from "../../lib/preact/preact.js";
import { useEffect, useLayoutEffect, useMemo } from "../../lib/preact/hooks.js";
import { useMemory, useQuery } from "../../core/document.js";
import { go } from "../../core/route.js";
import { useStore } from "../../core/store.js";
import { createFile } from "../../shell/commands.js";
import { isTyping } from "../../shell/keys.js";
import { fitted, useCamera } from "../../stage/camera.js";
import { useFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Button, Checkbox, Empty, Select } from "../../ui/controls.js";
import { Backdrop, Cutout, Notices, Unloaded } from "../../ui/facts.js";
import { baseName, folderOf } from "../../ui/files.js";
import { NumberBox, count, formatNumber } from "../../ui/numbers.js";
import { Roster, matcher } from "../../ui/roster.js";
import { InWorld } from "../sheet/outlines.js";
import { usePlayback } from "./playback.js";
import { Timeline } from "./timeline.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */
/** @import { View, ViewProps } from "../../core/views.js" */
/** @import { Clip, Playback } from "./playback.js" */

/** @typedef {(what: "unit" | "units" | "loops" | "restore", value: number, gesture?: string, key?: number) => unknown} ClipChange */

/** The format of a sheet's clips, whose delays no file keeps. */
const UNSAVED = 0;
const FOREVER = -1;
const MAX_FIT_ZOOM = 4;

/** @param {ViewProps} props */
function AnimationView({ doc, place }) {
  const { data, problems } = useQuery(doc, "clip.open");
  if (!data || problems) return h(Unloaded, { problems });
  if (data.clips.length > 0) return h(Clips, { doc, wanted: place.key, ...data });
  const why = data.format === UNSAVED ? "This sheet has no numbered frames, such as run_01.png and run_02.png." : "This file has no animation with frames.";
  return h("div", { class: "column" }, h(Notices, data), h(Empty, { icon: "animation" }, why));
}

/** @param {{doc: Doc, format: number, clips: Clip[], problems: Problem[], wanted?: string}} props */
function Clips({ doc, format, clips, problems, wanted }) {
  const [query, setQuery] = useMemory(doc, "clip search", "");
  const [name, setName] = useMemory(doc, "clip", "");
  const [tried, setTried] = useMemory(doc, "tried delays", new Map(/** @type {[string, Clip][]} */ ([])));
  useEffect(() => void (wanted && setName(wanted)), [wanted]);
  const all = useMemo(() => clips.map((clip) => withTimesOf(tried.get(clip.name), clip)), [clips, tried]);
  const clip = all.find((other) => other.name === name) ?? all[0];

  /** @type {ClipChange} */
  const onChange = (what, value, gesture, key) => {
    if (format !== UNSAVED) return doc.edit("clip.set", { clip: clip.name, what, key, value }, gesture);
    const changes = what === "units" ? { keys: clip.keys.map((old, i) => (i === key ? { ...old, units: value } : old)) } : { [what]: value };
    return setTried(new Map(tried).set(clip.name, { ...clip, ...changes }));
  };
  const row = (/** @type {Clip} */ { name, keys, unit }) => ({
    title: name,
    note: `${count(keys.length, "frame")}, ${formatNumber(unit * keys.reduce((sum, key) => sum + (key.missing ? 0 : key.units), 0), 2)} s`,
    picture: h(Cutout, { doc, action: "clip.cut", args: { frame: keys.find((key) => !key.missing)?.frame, trimmed: true }, side: 32 }),
  });
  const matches = matcher(query);
  return h(
    "div",
    { class: "split" },
    h(Roster, { noun: "animation", total: all.length, found: all.filter((other) => matches(other.name)), selected: clip, query, onQuery: setQuery, row, onSelect: (next) => setName(next.name) }),
    h("div", { class: "column" }, h(Settings, { doc, format, clip, onChange }), h(Notices, { problems }), h(Player, { doc, format, clip, onChange })),
  );
}

/**
 * Returns a sheet's clip, with the times that the user has tried on an earlier version of it.
 * @param {Clip | undefined} tried
 * @param {Clip} clip
 * @returns {Clip}
 */
function withTimesOf(tried, clip) {
  if (!tried) return clip;
  const keys = clip.keys.map((key, i) => (tried.keys[i]?.frame === key.frame ? { ...key, units: tried.keys[i].units } : key));
  return { ...clip, unit: tried.unit, loops: tried.loops, keys };
}

/**
 * @param {Doc} doc
 * @param {Clip} clip
 */
async function saveAnimation(doc, clip) {
  const name = baseName(clip.name).replace(/[\s_\-.(]*%\d*d.*$/, "") || "animation";
  const file = await createFile("Save as an animation", "Save", `${folderOf(doc.name)}${name}_anim.plist`, (target) => doc.change("clip.saveAs", { ...target, clip: { ...clip, name } }));
  if (file) go({ file });
}

/**
 * Offers only what the file's format can carry.
 * @param {{doc: Doc, format: number, clip: Clip, onChange: ClipChange}} props
 */
function Settings({ doc, format, clip, onChange }) {
  const setUnit = (/** @type {number} */ seconds, /** @type {string | undefined} */ gesture) => onChange("unit", Number(seconds.toPrecision(6)), gesture);
  return h(
    "div",
    { class: "toolbar clip-settings" },
    h("label", { class: "row" }, "Delay", h(NumberBox, { label: "Delay in milliseconds", value: clip.unit * 1000, min: 0, max: 1e7, step: 10, onChange: (ms, gesture) => setUnit(ms / 1000, gesture) }), "ms"),
    h("label", { class: "row" }, "or", h(NumberBox, { label: "Frames a second", value: clip.unit ? Number((1 / clip.unit).toFixed(2)) : 0, min: 0.01, max: 1000, onChange: (rate, gesture) => setUnit(1 / rate, gesture) }), "fps"),
    format !== 1 && [
      h("span", { class: "divider" }),
      h(Checkbox, { label: "For ever", checked: clip.loops === FOREVER, onChange: (on) => onChange("loops", on ? FOREVER : 1) }),
      clip.loops !== FOREVER &&
        h("label", { class: "row" }, "Plays", h(NumberBox, { label: "Plays", value: clip.loops, min: 1, max: 1e9, onChange: (loops, gesture) => onChange("loops", Math.round(loops), gesture) })),
    ],
    format === 2 && h(Checkbox, { label: "Then restore the sprite", checked: clip.restore, onChange: (on) => onChange("restore", Number(on)) }),
    format === 1 && h("span", { class: "faint" }, "Format 1 gives every frame the same delay."),
    h("span", { class: "spacer" }),
    format === UNSAVED && [
      h("span", { class: "faint clip-note" }, "Not kept in the sheet"),
      h(Button, { label: "Save as an animation", onClick: () => saveAnimation(doc, clip) }, "Save as an animation…"),
    ],
  );
}

/** @param {{doc: Doc, format: number, clip: Clip, onChange: ClipChange}} props */
function Player({ doc, format, clip, onChange }) {
  const [speed, setSpeed] = useMemory(doc, "speed", 1);
  const [onion, setOnion] = useMemory(doc, "onion skin", false);
  const [background, setBackground] = useMemory(doc, "backdrop", "");
  const [camera, setCamera] = useCamera(doc, "animation");
  const playback = usePlayback(clip, speed);
  const { index, playing, setPlaying, pauseAt } = playback;
  const along = (/** @type {number} */ keys) => (index + keys + clip.keys.length) % clip.keys.length || 0;
  const key = clip.keys.at(index);
  const { frames: drawn } = useFrames(doc, "clip.draw", camera, { frames: [...new Set(clip.keys.map(({ frame }) => frame))] });
  const listsOf = (/** @type {number} */ keys) => drawn.filter(({ info }) => info === clip.keys.at(along(keys))?.frame);
  const frames = [...(onion ? [-1, 1] : []).flatMap((keys) => listsOf(keys).slice(1)), ...listsOf(0).slice(0, 1)];
  const [x, y, w, height] = clip.bounds;
  const bounds = { x, y, w, h: height };
  useEffect(() => void (camera.width && setCamera(fitted(camera, bounds, MAX_FIT_ZOOM))), [clip.bounds.join()]);

  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = { " ": () => setPlaying(!playing), ",": () => pauseAt(along(-1)), ".": () => pauseAt(along(1)) };
  useLayoutEffect(() => {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const presses = event.key === " " && event.target instanceof Element && event.target.matches("button:not(.timeline-card), input");
      if (!keys[event.key] || presses || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
      event.preventDefault();
      keys[event.key]?.();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
  const arm = 7 / camera.zoom;
  const overlay = h(InWorld, { camera, bounds }, h("path", { class: "clip-origin", d: `M${-arm} 0H${arm}M0 ${-arm}V${arm}` }));
  return [
    h(
      Stage,
      { label: "Animation", camera, onCamera: setCamera, frames, bounds, overlay, maxFitZoom: MAX_FIT_ZOOM, background: background || undefined },
      key && h("div", { class: "stage-float readout" }, key.frame, key.notification && h("code", { class: "faint" }, key.notification)),
    ),
    h(
      "div",
      { class: "toolbar below" },
      h("span", { class: "mirrored" }, h(Button, { icon: "step", label: "Previous frame", keys: ",", onClick: keys[","] })),
      h(Button, { icon: playing ? "pause" : "play", label: playing ? "Pause" : "Play", keys: "Space", onClick: keys[" "] }),
      h(Button, { icon: "step", label: "Next frame", keys: ".", onClick: keys["."] }),
      h(Clock, { playback }),
      h("span", { class: "spacer" }),
      h(Select, { label: "Speed", value: speed, options: [[0.1, "0.1×"], [0.25, "0.25×"], [0.5, "0.5×"], [1, "1×"], [2, "2×"]], onChange: setSpeed }),
      h(Button, { look: "quiet", label: "Onion skin", pressed: onion, onClick: () => setOnion(!onion) }, "Onion skin"),
      h(Backdrop, { value: background, onChange: setBackground }),
    ),
    h(Timeline, { doc, clip, playback, onUnits: format === 1 ? undefined : (at, units, gesture) => onChange("units", units, gesture, at) }),
  ];
}

/** @param {{playback: Playback}} props */
function Clock({ playback: { clock, starts } }) {
  return h("span", { class: "clip-clock" }, useStore(clock).time.toFixed(2), h("span", { class: "faint" }, ` / ${starts[starts.length - 1].toFixed(2)} s`));
}

/** @type {View} */
export default { id: "animation", title: "Animations", rank: 20, accepts: (file) => file.kind === "animation" || file.kind === "sheet", component: AnimationView };
