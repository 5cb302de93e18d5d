import { h } from "../lib/preact/preact.js";
import { useRef } from "../lib/preact/hooks.js";
import { newGesture } from "../core/document.js";
import { TextBox, valueOf } from "./controls.js";

/**
 * Spells a number without the noise of its binary form.
 * @param {number} value
 * @param {number} [decimals] the most to show
 */
export function formatNumber(value, decimals = 3) {
  return String(Number(value.toFixed(decimals)));
}

/**
 * Spells a number so that it fits a narrow box, and a small one does not pass for 0.
 * @param {number} value
 */
function shortNumber(value) {
  const size = Math.abs(value);
  if (size < 0.01) return formatNumber(Number(value.toPrecision(2)), 6);
  return formatNumber(value, size < 10 ? 3 : size < 100 ? 2 : size < 1000 ? 1 : 0);
}

/**
 * Returns "1 frame" or "1,200 frames".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @typedef {(value: number, gesture?: string) => unknown} NumberChange */

/**
 * A typed number. Up and Down change it by a step, or by ten with Shift.
 * @param {{label: string, value: number, step?: number, min?: number, max?: number, onChange: NumberChange}} props
 */
export function NumberBox({ label, value, step = 1, min = -Infinity, max = Infinity, onChange }) {
  const gesture = useRef("");
  return h(TextBox, {
    label,
    class: "number",
    value: shortNumber(value),
    title: formatNumber(value, 6),
    onCommit: (text) => {
      // A comma is a decimal one, unless it stands between thousands.
      const typed = Number(text.replace(/^(-?[1-9]\d{0,2}),(\d{3})$/, "$1$2").replace(",", "."));
      if (text.trim() && Number.isFinite(typed)) onChange(clamp(typed, min, max));
    },
    onKeyDown: (event) => {
      const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!sign) return;
      event.preventDefault();
      if (!event.repeat) gesture.current = newGesture();
      onChange(clamp(Number(formatNumber(value + sign * step * (event.shiftKey ? 10 : 1), 6)), min, max), gesture.current);
    },
  });
}

/**
 * A slider, filled from zero to its value. All the changes of one drag share a gesture.
 * A curved one runs along the square root, which makes it fine near zero, where most values lie.
 * @param {{label: string, value: number, min: number, max: number, step: number, curved?: boolean, onChange: NumberChange}} props
 */
export function Slider({ label, value, min, max, step, curved, onChange }) {
  const gesture = useRef("");
  const bend = (/** @type {number} */ v, power = 0.5) => (curved ? Math.sign(v) * Math.abs(v) ** power : v);
  const percent = (/** @type {number} */ v) => `${clamp((bend(v) - bend(min)) / (bend(max) - bend(min) || 1), 0, 1) * 100}%`;
  const change = (/** @type {number} */ to) => onChange(clamp(Number(formatNumber(to, 6)), min, max), (gesture.current ||= newGesture()));
  return h("input", {
    type: "range",
    "aria-label": label,
    "aria-valuetext": formatNumber(value),
    min: bend(min),
    max: bend(max),
    step: curved ? "any" : step,
    value: bend(value),
    style: { "--from": percent(Math.min(value, 0)), "--to": percent(Math.max(value, 0)) },
    onInput: (/** @type {Event} */ event) => {
      const to = bend(Number(valueOf(event)), 2);
      change(curved ? Math.round(to / step) * step : to);
    },
    onKeyDown: (/** @type {KeyboardEvent} */ event) => {
      const sign = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!sign) return;
      event.preventDefault();
      change(value + sign * step * (event.shiftKey ? 10 : 1));
    },
    onPointerDown: () => (gesture.current = ""),
    onKeyUp: () => (gesture.current = ""),
  });
}
