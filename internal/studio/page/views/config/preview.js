import { h } from "../../lib/preact/preact.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../../lib/preact/hooks.js";
import { useAnswer, useMemory } from "../../core/document.js";
import { fitted, toScreen, useCamera } from "../../stage/camera.js";
import { fetchFrames } from "../../stage/frames.js";
import { Stage } from "../../stage/stage.js";
import { Button, Empty, Select, valueOf, optionsOf } from "../../ui/controls.js";
import { count } from "../../ui/numbers.js";
import { Problems } from "../../ui/problems.js";

/** @import { Point, Rect } from "../../stage/camera.js" */
/** @import { Camera, Frame } from "../../stage/frames.js" */
/** @import { Config, ConfigSection } from "./model.js" */

const MAX_FIT_ZOOM = 3;
const RESTING_MS = 80;
const NOTHING = { x: -50, y: -50, w: 100, h: 100 };

/**
 * The section as a live object, or an object that uses it.
 * @param {{config: Config, section: ConfigSection}} props
 */
export function Preview({ config, section }) {
  const [chosen, setChosen] = useState({ section: "", subject: "" });
  const subjects = section.subjects ?? [];
  if (subjects.length === 0) {
    return h("div", { class: "config-preview blank" }, h(Empty, { icon: "image" }, "Nothing to show: this section is not an object, and no object uses it."));
  }
  const subject = chosen.section === section.name && subjects.includes(chosen.subject) ? chosen.subject : subjects[0];
  const choice = h(Select, { label: "Object shown", value: subject, options: optionsOf(subjects), onChange: (name) => setChosen({ section: section.name, subject: name }) });
  return h(LiveObject, { config, section: section.name, subject }, choice);
}

/**
 * Returns the object's latest frame. While it plays, each frame that is shown asks for the next.
 * @param {Config} config
 * @param {Camera} camera
 * @param {object} take
 * @param {boolean} playing
 */
function useLiveFrame({ doc, entry }, camera, take, playing) {
  const [tick, setTick] = useState(0);
  const asked = useRef(0);
  const shown = useRef(/** @type {Frame[]} */ ([]));
  const ask = async () => {
    const [before, now] = [asked.current, performance.now()];
    asked.current = now;
    const frames = await fetchFrames(doc, "config.preview", camera, { entry, ...take, step: playing && before ? (now - before) / 1000 : 0 });
    const still = frames[0].info.still && shown.current.at(0)?.camera === camera;
    if (!still) shown.current = frames; // the same frames are not painted again
    return { frames: shown.current, info: frames[0].info, still, take: JSON.stringify(take) };
  };
  const answer = useAnswer(doc, ask, [entry, camera, JSON.stringify(take), tick]);
  useEffect(() => {
    if (!playing || answer.problems) return undefined;
    const timer = setTimeout(() => requestAnimationFrame(setTick), answer.data?.still ? RESTING_MS : 0);
    return () => clearTimeout(timer);
  }, [answer, playing]);
  return answer;
}

/** @param {{config: Config, section: string, subject: string, children?: import("../../lib/preact/preact.js").ComponentChildren}} props */
function LiveObject({ config, section, subject, children }) {
  const { doc } = config;
  const [camera, setCamera] = useCamera(doc, "object");
  const [playing, setPlaying] = useMemory(doc, "object playing", !matchMedia("(prefers-reduced-motion)").matches);
  const [background, setBackground] = useMemory(doc, "object background", "#2b3340");
  const [marks, setMarks] = useMemory(doc, "object marks", true);
  const [run, setRun] = useState(0);
  const { data, problems } = useLiveFrame(config, camera, { section, subject, run }, playing);
  const info = data?.info;
  const bounds = info?.bounds?.w ? info.bounds : NOTHING;
  useLayoutEffect(() => void (camera.width && setCamera(fitted(camera, bounds, MAX_FIT_ZOOM))), [data?.take, Boolean(info?.bounds), camera.width, camera.height]);

  return [
    h(
      "div",
      { class: "toolbar" },
      h(Button, { icon: playing ? "pause" : "play", label: playing ? "Pause" : "Play", onClick: () => setPlaying(!playing) }),
      h(Button, { icon: "dice", label: "Make it again, with new random choices", onClick: () => setRun(run + 1) }),
      children,
      h(Button, { icon: "target", label: "Show the position and the box", pressed: marks, onClick: () => setMarks(!marks) }),
      h("input", { type: "color", title: "Background", "aria-label": "Background", value: background, onInput: (/** @type {Event} */ event) => setBackground(valueOf(event)) }),
    ),
    h(
      "div",
      { class: "config-preview" },
      h(
        Stage,
        { label: "Object", camera, onCamera: setCamera, frames: data?.frames ?? [], background, bounds, maxFitZoom: MAX_FIT_ZOOM, overlay: marks && info?.origin && h(Marks, { camera, ...info }) },
        info && h("div", { class: "stage-float config-count" }, count(info.objects, "object")),
      ),
    ),
    h(Problems, { problems: problems ?? info?.problems }),
  ];
}

/** @param {{camera: Camera, origin: Point, box: Rect}} props */
function Marks({ camera, origin, box }) {
  const [at, corner] = [toScreen(camera, origin), toScreen(camera, box)];
  return h(
    "g",
    { class: "config-marks" },
    box.w > 0 && h("rect", { ...corner, width: box.w * camera.zoom, height: box.h * camera.zoom }),
    h("path", { d: `M${at.x - 5} ${at.y}h10M${at.x} ${at.y - 5}v10` }),
  );
}
