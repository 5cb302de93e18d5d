import { h } from "../lib/preact/preact.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../lib/preact/hooks.js";
import { Button, Empty } from "../ui/controls.js";
import { useSize } from "../ui/list.js";
import { fitted, toWorld, zoomed } from "./camera.js";
import { Painter } from "./painter.js";

/** @import { ComponentChildren } from "../lib/preact/preact.js" */
/** @import { Point, Rect } from "./camera.js" */
/** @import { Camera, Frame } from "./frames.js" */

/** @typedef {{move: (at: Point, event: PointerEvent) => unknown, end?: (at: Point) => unknown}} Drag Points are in the world. */

const CLICK_SLACK = 4;
const KEY_PAN = 48;
const ZOOM_STEP = Math.SQRT2;

/**
 * @typedef {object} StageProps
 * @property {string} label
 * @property {Camera} camera from useCamera
 * @property {(camera: Camera) => void} onCamera
 * @property {Frame[]} frames drawn one over another
 * @property {string} [background] "#rrggbb"; without one, a checkerboard
 * @property {Rect} [bounds] what to fit at first, and when the user asks
 * @property {number} [maxFitZoom] 4 unless given
 * @property {(at: Point, event: PointerEvent) => Drag | undefined} [onDrag] takes a press of the main button, which otherwise pans
 * @property {(at: Point, event: PointerEvent) => unknown} [onClick] a press that was not taken and did not move
 * @property {(at: Point | undefined) => unknown} [onHover]
 * @property {ComponentChildren} [overlay] SVG in the stage's pixels: see toScreen
 * @property {ComponentChildren} [children] HTML that floats above
 */

/**
 * A WebGL canvas that pans and zooms with the pointer, the wheel and the keys.
 * @param {StageProps} props
 */
export function Stage(props) {
  const { label, camera, onCamera, bounds, maxFitZoom = 4, overlay, children } = props;
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const size = useSize(element);
  const placed = useRef(camera.width > 0);
  const fit = () => bounds && onCamera(fitted({ ...camera, ...size }, bounds, maxFitZoom));
  useLayoutEffect(() => {
    if (!size.width) return;
    if (bounds && !placed.current) fit();
    else onCamera({ ...camera, ...size });
    placed.current ||= Boolean(bounds);
  }, [size, Boolean(bounds)]);

  const zoomBy = (/** @type {number} */ factor) => () => onCamera(zoomed(camera, factor));
  const panBy = (/** @type {number} */ x, /** @type {number} */ y) => () =>
    onCamera({ ...camera, x: camera.x + (x * KEY_PAN) / camera.zoom, y: camera.y + (y * KEY_PAN) / camera.zoom });
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    ArrowLeft: panBy(-1, 0), ArrowRight: panBy(1, 0), ArrowUp: panBy(0, -1), ArrowDown: panBy(0, 1),
    "+": zoomBy(ZOOM_STEP), "=": zoomBy(ZOOM_STEP), "-": zoomBy(1 / ZOOM_STEP), 1: zoomBy(1 / camera.zoom), 0: fit,
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  };

  return h(
    "div",
    { ref: element, class: "stage checkered" },
    h(
      "div",
      { class: "stage-surface", tabIndex: 0, role: "application", "aria-label": label, onKeyDown, ...usePointer(props) },
      h(Canvas, props),
      h("svg", { class: "stage-overlay" }, camera.width > 0 && overlay),
    ),
    children,
    h(
      "div",
      { class: "stage-float stage-zoom" },
      h(Button, { icon: "minus", label: "Zoom out", keys: "-", onClick: keys["-"] }),
      h(Button, { look: "quiet", label: "Actual size", keys: "1", onClick: keys[1] }, `${Number((camera.zoom * 100).toPrecision(3))}%`),
      h(Button, { icon: "plus", label: "Zoom in", keys: "+", onClick: keys["+"] }),
      bounds && h(Button, { icon: "fit", label: "Fit", keys: "0", onClick: fit }),
    ),
  );
}

/** @param {StageProps} props */
function Canvas({ camera, frames, background }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [painter, setPainter] = useState(/** @type {Painter | "unavailable" | undefined} */ (undefined));
  useEffect(() => {
    const target = /** @type {HTMLCanvasElement} */ (canvas.current);
    const gl = target.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
    const start = () => setPainter(gl ? new Painter(gl) : "unavailable");
    target.addEventListener("webglcontextlost", (event) => target.isConnected && event.preventDefault());
    target.addEventListener("webglcontextrestored", start);
    start();
    return () => gl?.getExtension("WEBGL_lose_context")?.loseContext(); // a page may hold only a few
  }, []);
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  const painted = useRef(/** @type {unknown[]} */ ([]));
  useLayoutEffect(() => {
    const inputs = [painter, camera, background, width, ...frames];
    if (inputs.length === painted.current.length && inputs.every((input, i) => input === painted.current[i])) return;
    painted.current = inputs;
    if (painter instanceof Painter && width) painter.paint(frames, camera, background);
  });
  if (painter === "unavailable") return h(Empty, { icon: "warning" }, "Previews need WebGL2, which this browser has switched off. Editing and saving still work.");
  return h("canvas", { ref: canvas, width, height });
}

/** @param {StageProps} props */
function usePointer({ camera, onCamera, onDrag, onClick, onHover }) {
  const press = useRef(/** @type {{x: number, y: number, camera: Camera, drag?: Drag, moved?: boolean} | undefined} */ (undefined));
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return toWorld(camera, { x: event.clientX - box.left, y: event.clientY - box.top });
  };
  return {
    onPointerDown(/** @type {PointerEvent} */ event) {
      if (event.button > 1) return;
      const drag = event.button === 0 ? onDrag?.(pointOf(event), event) : undefined;
      press.current = { x: event.clientX, y: event.clientY, camera, drag };
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    },
    onPointerMove(/** @type {PointerEvent} */ event) {
      const from = press.current;
      if (!from) return void onHover?.(pointOf(event));
      const [dx, dy] = [event.clientX - from.x, event.clientY - from.y];
      from.moved ||= Math.hypot(dx, dy) > CLICK_SLACK;
      if (!from.moved) return;
      if (from.drag) from.drag.move(pointOf(event), event);
      else onCamera({ ...camera, x: from.camera.x - dx / camera.zoom, y: from.camera.y - dy / camera.zoom });
    },
    onPointerUp(/** @type {PointerEvent} */ event) {
      const from = press.current;
      press.current = undefined;
      if (from?.drag) from.drag.end?.(pointOf(event));
      else if (from && !from.moved && event.button === 0) onClick?.(pointOf(event), event);
    },
    onPointerCancel: () => (press.current = undefined),
    onPointerLeave: () => onHover?.(undefined),
    onWheel(/** @type {WheelEvent} */ event) {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 32 : 1);
      onCamera(zoomed(camera, Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event))); // a pinch comes with Ctrl
    },
  };
}
