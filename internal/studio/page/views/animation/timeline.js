import { h } from "../../lib/preact/preact.js";
import { useEffect, useMemo, useRef, useState } from "../../lib/preact/hooks.js";
import { newGesture } from "../../core/document.js";
import { useStore } from "../../core/store.js";
import { Cutout } from "../../ui/facts.js";
import { Icon } from "../../ui/icons.js";
import { useSize } from "../../ui/list.js";
import { NumberBox, clamp, formatNumber } from "../../ui/numbers.js";
import { runningSums, spanAt } from "./playback.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { Clip, Playback } from "./playback.js" */

/** @typedef {(key: number, units: number, gesture?: string) => unknown} UnitsChange */

const MIN_KEY_WIDTH = 68;
const MAX_KEY_WIDTH = 2000;
const MARGIN = 12;
const DRAG_STEPS_A_UNIT = 4;

/**
 * A clip's keys, each as wide as it is long. Without `onUnits` their lengths are fixed.
 * @param {{doc: Doc, clip: Clip, playback: Playback, onUnits?: UnitsChange}} props
 */
export function Timeline({ doc, clip, playback, onUnits }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { width } = useSize(element);
  const [scrolled, setScrolled] = useState(0);
  // The scale ignores edits, so that a key grows under the pointer.
  const unitWidth = useMemo(() => {
    const units = clip.keys.reduce((sum, key) => sum + key.units, 0) || 1;
    const usual = units / Math.max(clip.keys.length, 1);
    return clamp((width * 0.85) / units, MIN_KEY_WIDTH / usual, 180 / usual);
  }, [clip.name, width]);
  const edges = useMemo(() => runningSums(clip.keys.map((key) => clamp(key.missing ? 0 : key.units * unitWidth, MIN_KEY_WIDTH, MAX_KEY_WIDTH))), [clip, unitWidth]);
  const { starts, index, playing, pauseAt } = playback;
  useEffect(() => {
    const strip = element.current;
    if (!strip || playing) return;
    strip.scrollLeft = clamp(strip.scrollLeft, Math.min(edges[index + 1] + 2 * MARGIN - width, edges[index]), edges[index]);
    if (document.activeElement?.matches(".timeline-card")) /** @type {HTMLElement | null} */ (strip.querySelector(".current button"))?.focus();
  }, [index, playing]);

  const scrub = (/** @type {PointerEvent} */ event) => {
    const ruler = /** @type {HTMLElement} */ (event.currentTarget);
    if (event.type === "pointerdown") ruler.setPointerCapture(event.pointerId);
    else if (!ruler.hasPointerCapture(event.pointerId)) return;
    const x = event.clientX - ruler.getBoundingClientRect().left;
    const key = spanAt(edges, x);
    pauseAt(key, between(x, edges, starts, key));
  };
  const inSight = [];
  for (let i = spanAt(edges, scrolled - width); i < clip.keys.length && edges[i] < scrolled + 2 * width; i++) inSight.push(i);
  return h(
    "div",
    { ref: element, class: "timeline", role: "group", "aria-label": "Timeline", onScroll: () => setScrolled(element.current?.scrollLeft ?? 0) },
    h(
      "div",
      { class: "timeline-strip", style: { width: `${edges[edges.length - 1] + 60}px` } },
      h(
        "div",
        { class: "timeline-ruler", onPointerDown: scrub, onPointerMove: scrub },
        [...inSight, clip.keys.length].map((i) => h("span", { key: i, style: { left: `${edges[i]}px` } }, `${formatNumber(starts[i])} s`)),
      ),
      inSight.map((i) => h(KeyCard, { key: i, doc, clip, i, left: edges[i], width: edges[i + 1] - edges[i], unitWidth, current: i === index, onPick: () => pauseAt(i), onUnits })),
      clip.keys.length > 0 && h(Playhead, { playback, edges }),
    ),
  );
}

/**
 * Maps a point of one span onto the same span of another scale.
 * @param {number} at
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} span
 */
function between(at, from, to, span) {
  return to[span] + clamp((at - from[span]) / (from[span + 1] - from[span] || 1), 0, 1) * (to[span + 1] - to[span]);
}

/** @param {{playback: Playback, edges: number[]}} props */
function Playhead({ playback: { clock, starts, index, playing }, edges }) {
  const { time } = useStore(clock);
  return h("div", { class: "timeline-playhead", style: { translate: `${between(time, starts, edges, playing ? spanAt(starts, time) : index)}px` } });
}

/**
 * @param {{doc: Doc, clip: Clip, i: number, left: number, width: number, unitWidth: number, current: boolean,
 *   onPick: () => unknown, onUnits?: UnitsChange}} props
 */
function KeyCard({ doc, clip, i, left, width, unitWidth, current, onPick, onUnits }) {
  const { frame, units, missing, notification } = clip.keys[i];
  const drag = useRef({ x: 0, units, gesture: "" });
  const stretching = {
    onPointerDown(/** @type {PointerEvent} */ event) {
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      drag.current = { x: event.clientX, units, gesture: newGesture() };
    },
    onPointerMove(/** @type {PointerEvent} */ event) {
      if (!(/** @type {Element} */ (event.currentTarget).hasPointerCapture(event.pointerId))) return;
      const steps = Math.round(((event.clientX - drag.current.x) / unitWidth) * DRAG_STEPS_A_UNIT);
      const next = Math.max(0, Number((drag.current.units + steps / DRAG_STEPS_A_UNIT).toFixed(6)));
      if (steps || units !== drag.current.units) onUnits?.(i, next, drag.current.gesture);
    },
  };
  const title = [frame, missing && "No sheet has this frame, so the engine skips it.", notification && `Notifies ${notification}`].filter(Boolean).join("\n");
  return h(
    "div",
    { class: `timeline-key ${current ? "current" : ""} ${missing ? "missing" : ""}`, style: { left: `${left}px`, width: `${width}px` } },
    h(
      "button",
      { type: "button", class: "timeline-card", title, "aria-label": `Frame ${i + 1}`, "aria-current": current, onClick: onPick },
      h("span", { class: "timeline-picture" }, missing ? h(Icon, { name: "warning" }) : h(Cutout, { doc, action: "clip.cut", args: { frame }, side: 96 })),
      h("span", { class: "timeline-number" }, i + 1, notification && h(Icon, { name: "note" })),
      h("span", { class: "faint" }, missing ? "missing" : `${formatNumber(units * clip.unit * 1000, 1)} ms`),
    ),
    onUnits && [
      h("label", { class: "timeline-units" }, "×", h(NumberBox, { label: `Delay of frame ${i + 1}`, value: units, min: 0, max: 1e6, onChange: (value, gesture) => onUnits(i, value, gesture) })),
      h("span", { class: "timeline-grip", title: "Drag to change the delay", ...stretching }),
    ],
  );
}
