import { h } from "../../lib/preact/preact.js";
import { useRef } from "../../lib/preact/hooks.js";
import { NumberBox, Slider } from "../../ui/numbers.js";

/** @import { Effect, Property } from "./values.js" */

/** Shorter captions, and what a property's name leaves unsaid. @type {Record<string, [caption: string, hint?: string] | undefined>} */
const WORDS = {
  maxParticles: ["Particles", "The most that live at once. Divided by the life, it is also the emission rate."],
  duration: ["Duration", "How long it emits; -1 is for ever."],
  sourcePositionx: ["Position x"],
  sourcePositiony: ["Position y"],
  sourcePositionVariancex: ["Spawn x", "Half the width of the box in which particles are born."],
  sourcePositionVariancey: ["Spawn y", "Half the height of the box in which particles are born."],
  radialAcceleration: ["Radial", "Acceleration away from the emitter."],
  tangentialAcceleration: ["Tangential", "Acceleration anticlockwise around the emitter."],
  finishParticleSize: ["End size", "-1 keeps the size at birth."],
  minRadius: ["End radius", "-1 keeps the radius at birth."],
};

const NEVER_NEGATIVE = ["maxParticles", "particleLifespan"];

/**
 * A property beside its variance, or beside another.
 * @param {{effect: Effect, name: string, beside?: string, caption?: string}} props
 */
export function Row({ effect, name, beside, caption }) {
  const first = effect.properties.find((property) => property.key === name);
  const second = effect.properties.find((property) => property.key === beside || property.varianceOf === name);
  if (!first) return null;
  return h(
    "div",
    { class: "property-row" },
    h(Cell, { effect, property: first, caption }),
    second && h(Cell, { effect, property: second, caption: second.varianceOf && "± variance" }),
  );
}

/** @param {{effect: Effect, property: Property, caption?: string}} props */
function Cell({ effect, property, caption }) {
  const { key, label, unit, type, group, varianceOf } = property;
  const value = effect.values[key];
  // A slider grows to hold a typed value, and never shrinks under the pointer.
  const range = useRef({ min: property.min, max: varianceOf && unit === "°" ? Math.min(property.max, 360) : property.max }).current;
  range.min = Math.min(range.min, Math.floor(value));
  range.max = Math.max(range.max, Math.ceil(value));
  const step = type === "real" && property.max <= 10 ? 0.01 : 1;
  const onChange = (/** @type {number} */ to, /** @type {string | undefined} */ gesture) => {
    // Between -1 and 0 lies nothing that anyone wants: -1 has a meaning of its own, and one step up from it is 0.
    const settled = property.min === -1 && to < 0 && gesture ? (to === -1 + step ? 0 : -1) : to;
    effect.set({ [key]: type === "real" ? settled : Math.round(settled) }, gesture);
  };
  const [shortLabel, hint] = WORDS[key] ?? [label];
  return h(
    "div",
    { class: `property ${varianceOf ? "variance" : ""}`, "data-key": key },
    h("span", { class: "property-name", title: [`${label} (${key})`, hint].filter(Boolean).join("\n") }, caption ?? shortLabel, !varianceOf && h("small", null, key === "duration" && value === -1 ? "∞" : unit)),
    h(NumberBox, { label, value, step, min: NEVER_NEGATIVE.includes(key) ? 0 : undefined, onChange }),
    h(Slider, { label: `${label} slider`, value, ...range, step, curved: unit !== "°" && group !== "color", onChange }),
  );
}
