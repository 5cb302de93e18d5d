// What can be dragged on the stage. Everything here is in the stage's pixels.

import { h } from "../../lib/preact/preact.js";
import { newGesture } from "../../core/document.js";
import { toScreen } from "../../stage/camera.js";
import { clamp } from "../../ui/numbers.js";

/** @import { Point } from "../../stage/camera.js" */
/** @import { Camera } from "../../stage/frames.js" */
/** @import { Effect, Values } from "./values.js" */

/** @typedef {{name: string, at: Point, to: (point: Point) => Values}} Handle `to` gives the values that put it at a point. */
/** @typedef {{handles: Handle[], guides: import("../../lib/preact/preact.js").ComponentChildren}} Gizmo */

const ANGLE_REACH = 120;
const SPREAD_REACH = 88;
/** Keeps a handle off the emitter when its value is zero. */
const CLEARANCE = 14;
/** The dial's radius, and the gravity that reaches its rim. */
const DIAL = 40;
const DIAL_GRAVITY = 500;
const DEGREE = Math.PI / 180;

/**
 * Returns where the file puts the emitter in the world, whose y is down.
 * @param {Values} values
 */
export function emitterPlace(values) {
  return { x: values.sourcePositionx, y: -values.sourcePositiony };
}

/**
 * @param {Values} values
 * @param {Camera} camera
 * @returns {Gizmo[]}
 */
export function gizmosOf(values, camera) {
  const center = toScreen(camera, emitterPlace(values));
  const ofMode = values.emitterType
    ? [radius("Start radius", "maxRadius", 1, values, center, camera.zoom), radius("End radius", "minRadius", -1, values, center, camera.zoom)]
    : [spawnBox(values, center, camera.zoom), gravity(values, { x: DIAL + 22, y: camera.height - DIAL - 22 })];
  const to = (/** @type {Point} */ { x, y }) => ({
    sourcePositionx: Math.round(values.sourcePositionx + (x - center.x) / camera.zoom),
    sourcePositiony: Math.round(values.sourcePositiony - (y - center.y) / camera.zoom),
  });
  return [...ofMode, angle(values, center), { guides: null, handles: [{ name: "Emitter", at: center, to }] }];
}

/**
 * @param {Values} values
 * @param {Point} center
 * @returns {Gizmo}
 */
function angle(values, center) {
  // An orbit starts from the left, and the flip turns gravity mode's motion right round.
  const flip = values.yCoordFlipped < 0 ? -1 : 1;
  const [xSign, ySign] = values.emitterType ? [-1, flip] : [flip, -flip];
  const point = (/** @type {number} */ degrees, /** @type {number} */ reach) => ({
    x: center.x + xSign * reach * Math.cos(degrees * DEGREE),
    y: center.y + ySign * reach * Math.sin(degrees * DEGREE),
  });
  const turnTo = (/** @type {Point} */ { x, y }) => {
    const turn = Math.atan2(ySign * (y - center.y), xSign * (x - center.x)) / DEGREE - values.angle;
    return turn - 360 * Math.round(turn / 360);
  };
  const spread = clamp(Math.abs(values.angleVariance), 0, 180);
  const arc = Array.from({ length: 49 }, (_, i) => point(values.angle + spread * (i / 24 - 1), SPREAD_REACH));
  const tip = point(values.angle, ANGLE_REACH);
  return {
    guides: [
      h("polygon", { class: "guide spread", points: [...(spread < 180 ? [center] : []), ...arc].map(({ x, y }) => `${x},${y}`).join(" ") }),
      line("guide angle", center, tip),
    ],
    handles: [
      { name: "Angle variance", at: arc[0], to: (p) => ({ angleVariance: Math.round(Math.abs(turnTo(p))) }) },
      { name: "Angle", at: tip, to: (p) => ({ angle: Math.round(values.angle + turnTo(p)) }) },
    ],
  };
}

/**
 * @param {Values} values
 * @param {Point} center
 * @param {number} zoom
 * @returns {Gizmo}
 */
function spawnBox(values, center, zoom) {
  const [x, y] = [values.sourcePositionVariancex, values.sourcePositionVariancey].map((half) => Math.abs(half) * zoom);
  const half = (/** @type {number} */ pixels) => Math.max(0, Math.round((pixels - CLEARANCE) / zoom));
  const at = { x: center.x + x + CLEARANCE, y: center.y + y + CLEARANCE };
  return {
    guides: [h("rect", { class: "guide box", x: center.x - x, y: center.y - y, width: 2 * x, height: 2 * y }), line("guide box", { x: center.x + x, y: center.y + y }, at)],
    handles: [{ name: "Spawn box", at, to: (p) => ({ sourcePositionVariancex: half(p.x - center.x), sourcePositionVariancey: half(p.y - center.y) }) }],
  };
}

/**
 * A dial in the corner, out of the effect's way. Its scale is a square root, which is fine near zero.
 * @param {Values} values
 * @param {Point} center
 * @returns {Gizmo}
 */
function gravity(values, center) {
  const flip = values.yCoordFlipped < 0 ? -1 : 1;
  const strength = Math.hypot(values.gravityx, values.gravityy);
  const scale = strength && (flip * DIAL * Math.min(Math.sqrt(strength / DIAL_GRAVITY), 1.4)) / strength;
  const at = { x: center.x + values.gravityx * scale, y: center.y - values.gravityy * scale };
  const to = (/** @type {Point} */ p) => {
    const [x, y] = [(p.x - center.x) / DIAL, (center.y - p.y) / DIAL];
    const factor = flip * DIAL_GRAVITY * Math.hypot(x, y);
    return { gravityx: Math.round(x * factor), gravityy: Math.round(y * factor) };
  };
  return {
    guides: [
      h("circle", { class: "dial", cx: center.x, cy: center.y, r: DIAL }),
      h("path", { class: "dial", d: `M${center.x - DIAL} ${center.y}h${2 * DIAL}M${center.x} ${center.y - DIAL}v${2 * DIAL}` }),
      h("text", { x: center.x, y: center.y - DIAL - 7 }, "Gravity"),
      line("guide gravity", center, at),
    ],
    handles: [{ name: "Gravity", at, to }],
  };
}

/**
 * @param {string} name
 * @param {string} key
 * @param {number} side 1 puts the handle to the lower right, and -1 to the lower left
 * @param {Values} values
 * @param {Point} center
 * @param {number} zoom
 * @returns {Gizmo}
 */
function radius(name, key, side, values, center, zoom) {
  const r = Math.abs(key === "minRadius" && values[key] === -1 ? values.maxRadius : values[key]) * zoom;
  const along = (/** @type {number} */ reach) => ({ x: center.x + side * reach * Math.SQRT1_2, y: center.y + reach * Math.SQRT1_2 });
  const to = (/** @type {Point} */ p) => ({ [key]: Math.max(0, Math.round((Math.hypot(p.x - center.x, p.y - center.y) - CLEARANCE) / zoom)) });
  const look = `guide ${side > 0 ? "box" : "gravity"}`;
  return {
    guides: [h("circle", { class: look, cx: center.x, cy: center.y, r }), line(look, along(r), along(r + CLEARANCE))],
    handles: [{ name, at: along(r + CLEARANCE), to }],
  };
}

/**
 * @param {string} className
 * @param {Point} from
 * @param {Point} to
 */
function line(className, from, to) {
  return h("line", { class: className, x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

/**
 * Returns the drag of the handle that a press is on, if any.
 * @param {Gizmo[]} gizmos
 * @param {PointerEvent} press
 * @param {(changes: Values, gesture: string) => void} set
 * @returns {import("../../stage/stage.js").Drag | undefined}
 */
export function dragOf(gizmos, press, set) {
  const name = /** @type {Element} */ (press.target).closest(".handle")?.getAttribute("data-name");
  const handle = gizmos.flatMap((gizmo) => gizmo.handles).find((other) => other.name === name);
  const gesture = newGesture();
  return handle && { move: (_, { clientX, clientY }) => set(handle.to({ x: handle.at.x + clientX - press.clientX, y: handle.at.y + clientY - press.clientY }), gesture) };
}

/** @param {{gizmos: Gizmo[], set: Effect["set"]}} props */
export function Gizmos({ gizmos, set }) {
  const knob = (/** @type {Handle} */ { name, at, to }) => {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const [x, y] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
      if (x === undefined) return;
      event.preventDefault();
      const reach = event.shiftKey ? 20 : 4;
      set(to({ x: at.x + x * reach, y: at.y + y * reach }));
    };
    return h(
      "g",
      { key: name, class: "handle", "data-name": name, transform: `translate(${at.x} ${at.y})`, tabindex: 0, role: "button", "aria-label": `${name} handle`, onKeyDown },
      h("circle", { class: "handle-reach", r: 11 }),
      name === "Emitter" ? h("path", { class: "handle-knob", d: "M0-7a7 7 0 1 0 .01 0M0-11v7M0 4v7M-11 0h7M4 0h7" }) : h("circle", { class: "handle-knob", r: 5 }),
      h("text", { y: -16 }, name === "Emitter" ? "Emitter · Shift-drag to try it" : name),
    );
  };
  return h("g", { class: "gizmos" }, gizmos.map((gizmo) => gizmo.guides), gizmos.flatMap((gizmo) => gizmo.handles).map(knob));
}
