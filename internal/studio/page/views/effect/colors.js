// Colours are picked inside the inspector, so that nothing covers the effect.

import { h } from "../../lib/preact/preact.js";
import { useRef, useState } from "../../lib/preact/hooks.js";
import { newGesture } from "../../core/document.js";
import { Segmented, TextBox } from "../../ui/controls.js";
import { Slider, clamp } from "../../ui/numbers.js";
import { Row } from "./rows.js";

/** @import { Effect } from "./values.js" */

const CHANNELS = ["Red", "Green", "Blue", "Alpha"];

/** @param {number[]} channels from 0 to 1 */
function hexOf(channels) {
  return `#${channels.map((channel) => Math.round(clamp(channel, 0, 1) * 255).toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {string} hex "#rrggbb"
 * @returns {number[]} from 0 to 255
 */
export function bytesOf(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/** @typedef {{hue: number, saturation: number, value: number}} HSV The hue is in degrees. */

/** @param {HSV} color */
function rgbOf({ hue, saturation, value }) {
  return [5, 3, 1].map((offset) => {
    const sector = (offset + hue / 60) % 6;
    return value * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1));
  });
}

/**
 * @param {number[]} rgb
 * @param {HSV} last is kept if it is still this colour, since a grey has no hue of its own
 * @returns {HSV}
 */
function hsvOf(rgb, last) {
  if (rgbOf(last).every((channel, i) => Math.abs(channel - rgb[i]) < 0.002)) return last;
  const [r, g, b] = rgb.map((channel) => clamp(channel, 0, 1));
  const value = Math.max(r, g, b);
  const chroma = value - Math.min(r, g, b);
  const sector = value === r ? (g - b) / chroma : value === g ? 2 + (b - r) / chroma : 4 + (r - g) / chroma;
  return { hue: chroma ? (60 * sector + 360) % 360 : last.hue, saturation: value && chroma / value, value };
}

/** @param {{effect: Effect}} props */
export function Colors({ effect }) {
  const [end, setEnd] = useState("startColor");
  const rgbaOf = (/** @type {string} */ prefix) => CHANNELS.map((channel) => effect.values[prefix + channel]);
  const rgb = rgbaOf(end).slice(0, 3);
  const setColor = (/** @type {number[]} */ to, /** @type {string | undefined} */ gesture) =>
    effect.set(Object.fromEntries(to.map((channel, i) => [end + CHANNELS[i], Number(channel.toFixed(3))])), gesture);
  const setHex = (/** @type {string} */ text) => {
    const digits = text.trim().replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
    if (/^[\da-f]{6}$/i.test(digits)) setColor(bytesOf(`#${digits}`).map((byte) => byte / 255), undefined);
  };
  const [first, last] = [rgbaOf("startColor"), rgbaOf("finishColor")];
  const ramp = (/** @type {number} */ channels) => `linear-gradient(to right, ${hexOf(first.slice(0, channels))}, ${hexOf(last.slice(0, channels))})`;
  return [
    h("div", { class: "ramp checkered", title: "The colour over a particle's life, without and with its alpha" }, h("div", { style: { background: ramp(3) } }), h("div", { style: { background: ramp(4) } })),
    h(
      "div",
      { class: "row color-end" },
      h(Segmented, { label: "Colour to edit", value: end, options: [["startColor", "At birth"], ["finishColor", "At death"]], onChange: setEnd }),
      h(TextBox, { label: "Hex colour", value: hexOf(rgb), onCommit: setHex }),
    ),
    h(Picker, { key: end, rgb, onChange: setColor }),
    CHANNELS.map((channel) => h(Row, { key: end + channel, effect, name: end + channel, caption: channel })),
  ];
}

/** @param {{rgb: number[], onChange: (rgb: number[], gesture: string | undefined) => void}} props */
function Picker({ rgb, onChange }) {
  const held = useRef({ hue: 0, saturation: 0, value: 0 });
  const gesture = useRef("");
  const color = (held.current = hsvOf(rgb, held.current));
  const [, redraw] = useState(color);
  const change = (/** @type {Partial<HSV>} */ changes, /** @type {string | undefined} */ drag) => {
    redraw((held.current = { ...color, ...changes }));
    onChange(rgbOf(held.current), drag);
  };
  const pick = (/** @type {PointerEvent} */ event) => {
    const square = /** @type {HTMLElement} */ (event.currentTarget);
    if (event.type === "pointerdown") {
      square.setPointerCapture(event.pointerId);
      gesture.current = newGesture();
    }
    if (!square.hasPointerCapture(event.pointerId)) return;
    const { left, bottom, width, height } = square.getBoundingClientRect();
    change({ saturation: clamp((event.clientX - left) / width, 0, 1), value: clamp((bottom - event.clientY) / height, 0, 1) }, gesture.current);
  };
  // The square is for the pointer alone: the keyboard has the channels below it.
  return h(
    "div",
    { class: "picker", style: { "--hue": String(color.hue) } },
    h(
      "div",
      { class: "picker-square", onPointerDown: pick, onPointerMove: pick },
      h("span", { style: { left: `${color.saturation * 100}%`, bottom: `${color.value * 100}%`, background: hexOf(rgb) } }),
    ),
    h(Slider, { label: "Hue", value: color.hue, min: 0, max: 360, step: 1, onChange: (hue, drag) => change({ hue }, drag) }),
  );
}
