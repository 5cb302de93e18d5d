import { h } from "../../lib/preact/preact.js";
import { useMemory } from "../../core/document.js";
import { Checkbox, Field, Section, Segmented, Select } from "../../ui/controls.js";
import { Problems } from "../../ui/problems.js";
import { Colors } from "./colors.js";
import { Texture } from "./images.js";
import { Row } from "./rows.js";

/** @import { ComponentChildren } from "../../lib/preact/preact.js" */
/** @import { Doc } from "../../core/document.js" */
/** @import { Effect } from "./values.js" */

/** OpenGL's numbers, as files have them. @type {[number, string][]} */
const FACTORS = [
  [0, "ZERO"], [1, "ONE"], [768, "SRC_COLOR"], [769, "ONE_MINUS_SRC_COLOR"], [770, "SRC_ALPHA"], [771, "ONE_MINUS_SRC_ALPHA"],
  [772, "DST_ALPHA"], [773, "ONE_MINUS_DST_ALPHA"], [774, "DST_COLOR"], [775, "ONE_MINUS_DST_COLOR"], [776, "SRC_ALPHA_SATURATE"],
];

/** Source and destination factors. @type {[string, string][]} */
const BLENDS = [["1 771", "Normal"], ["770 1", "Add"], ["1 769", "Screen"], ["774 771", "Multiply"]];

/** @param {{doc: Doc, effect: Effect, creator: boolean, onCreator: (on: boolean) => void}} props */
export function Inspector({ doc, effect, creator, onCreator }) {
  const [page, setPage] = useMemory(doc, "effect page", "motion");
  // A wide window shows all the pages at once, so it is the style that hides the others.
  const pageOf = (/** @type {string} */ name, /** @type {ComponentChildren[]} */ ...sections) =>
    h("div", { class: `effect-page ${name === page ? "current" : ""}` }, sections);
  return h(
    "aside",
    { class: "inspector effect-inspector", "aria-label": "Properties" },
    h("div", { class: "toolbar" }, h(Segmented, { label: "Properties to show", value: page, options: [["motion", "Motion"], ["look", "Look"], ["texture", "Texture"]], onChange: setPage })),
    h(Faults, { problems: effect.problems }),
    pageOf("motion", h(Emitter, { effect }), h(Motion, { effect }), "emissionRate" in effect.values && h(Creator, { effect, creator, onCreator })),
    pageOf(
      "look",
      h(Section, { title: "Colour" }, h(Colors, { effect })),
      h(Section, { title: "Size and rotation" }, ["startParticleSize", "finishParticleSize", "rotationStart", "rotationEnd"].map((name) => h(Row, { effect, name }))),
    ),
    pageOf("texture", h(Section, { title: "Image" }, h(Texture, { doc, effect }), h("p", { class: "faint hint" }, "You can also drop an image on the preview."))),
    pageOf("texture", h(Section, { title: "Blending" }, h(Blending, { effect }))),
  );
}

/**
 * Several warnings fold away, or they would push every control out of sight.
 * @param {{problems: Effect["problems"]}} props
 */
function Faults({ problems }) {
  const list = h(Problems, { problems });
  if (problems.length < 2) return list;
  const closed = problems.every(({ severity }) => severity !== "error");
  return h(Section, { title: `${problems.length} ${closed ? "warnings" : "problems"}`, closed }, list);
}

/**
 * The props of a control that picks a key's value.
 * @param {Effect} effect
 * @param {string} key
 * @param {string} label
 * @param {[number, string][]} options
 */
function choice(effect, key, label, options) {
  const value = effect.values[key];
  /** @type {[number, string][]} */
  const odd = options.some(([option]) => option === value) ? [] : [[value, String(value)]];
  return { label, value, options: [...options, ...odd], onChange: (/** @type {number} */ to) => effect.set({ [key]: to }) };
}

/** @param {{effect: Effect}} props */
function Emitter({ effect }) {
  return h(
    Section,
    { title: "Emitter" },
    h(Row, { effect, name: "maxParticles", beside: "duration" }),
    h(Row, { effect, name: "particleLifespan" }),
    h(Row, { effect, name: "angle" }),
    h(Row, { effect, name: "sourcePositionx", beside: "sourcePositiony" }),
  );
}

/** @param {{effect: Effect}} props */
function Motion({ effect }) {
  const { emitterType, rotationIsDir } = effect.values;
  const rows = emitterType
    ? [["maxRadius"], ["minRadius"], ["rotatePerSecond"]]
    : [["speed"], ["gravityx", "gravityy"], ["sourcePositionVariancex", "sourcePositionVariancey"], ["radialAcceleration"], ["tangentialAcceleration"]];
  return h(
    Section,
    { title: "Movement" },
    h(Segmented, choice(effect, "emitterType", "Mode", [[0, "Gravity"], [1, "Radius"]])),
    rows.map(([name, beside]) => h(Row, { key: name, effect, name, beside })),
    h(Field, { label: "Y axis", hint: "yCoordFlipped" }, h(Select, choice(effect, "yCoordFlipped", "Y axis", [[1, "Up"], [-1, "Flipped"]]))),
    !emitterType && rotationIsDir !== undefined &&
      h(Checkbox, { label: "Face the launch direction", checked: rotationIsDir !== 0, onChange: (on) => effect.set({ rotationIsDir: Number(on) }) }),
  );
}

/** @param {{effect: Effect}} props */
function Blending({ effect }) {
  const setBlend = (/** @type {string} */ pair) => {
    const [blendFuncSource, blendFuncDestination] = pair.split(" ").map(Number);
    effect.set({ blendFuncSource, blendFuncDestination });
  };
  return [
    h(Segmented, { label: "Blend preset", value: `${effect.values.blendFuncSource} ${effect.values.blendFuncDestination}`, options: BLENDS, onChange: setBlend }),
    h(Field, { label: "Source" }, h(Select, choice(effect, "blendFuncSource", "Source factor", FACTORS))),
    h(Field, { label: "Destination" }, h(Select, choice(effect, "blendFuncDestination", "Destination factor", FACTORS))),
  ];
}

/** @param {{effect: Effect, creator: boolean, onCreator: (on: boolean) => void}} props */
function Creator({ effect, creator, onCreator }) {
  return h(
    Section,
    { title: "Cocos Creator", closed: !creator },
    h("p", { class: "faint hint" }, "cocos2d-x and Axmol ignore these. At a rate of 0 it is worked out as they do."),
    h(Checkbox, { label: "Preview as Creator plays it", checked: creator, onChange: onCreator }),
    h(Row, { effect, name: "emissionRate", caption: "Rate" }),
    h(Field, { label: "Particles are" }, h(Select, choice(effect, "positionType", "Position type", [[0, "Free"], [1, "Relative"], [2, "Grouped"]]))),
  );
}
