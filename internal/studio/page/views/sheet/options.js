// The packer's settings, which are the flags of `copra pack`.

import { h } from "../../lib/preact/preact.js";
import { Checkbox, Field, Section, Select, TextBox } from "../../ui/controls.js";

/** @typedef {Record<string, string>} Flags A flag that is absent is left to the packer, and a switch is on when it is "". */
/** @typedef {{flag: string, label: string, auto?: string, choices?: string[], toggle?: boolean}} Option */

/** @type {[title: string, options: Option[]][]} */
const GROUPS = [
  ["Layout", [
    { flag: "max-size", label: "Longest side", auto: "2048", choices: ["256", "512", "1024", "2048", "4096", "8192"] },
    { flag: "size-constraints", label: "Sides", auto: "any", choices: ["AnySize", "POT", "MultipleOf4", "WordAligned"] },
    { flag: "algorithm", label: "Algorithm", auto: "MaxRects", choices: ["MaxRects", "Basic", "Grid"] },
    { flag: "pack-mode", label: "Effort", auto: "Good", choices: ["Fast", "Good", "Best"] },
    { flag: "disable-rotation", label: "Keep sprites upright", toggle: true },
    { flag: "force-squared", label: "Square sheets", toggle: true },
    { flag: "multipack", label: "More sheets if one is full", toggle: true },
  ]],
  ["Sprites", [
    { flag: "trim-mode", label: "Clear margins", auto: "Trim", choices: ["Trim", "None", "Crop", "CropKeepPos"] },
    { flag: "shape-padding", label: "Padding", auto: "2" },
    { flag: "border-padding", label: "Border", auto: "0" },
    { flag: "extrude", label: "Extrude", auto: "0" },
    { flag: "scale", label: "Scale", auto: "1" },
    { flag: "trim-sprite-names", label: "Names without extensions", toggle: true },
    { flag: "disable-auto-alias", label: "Store equal sprites apart", toggle: true },
  ]],
  ["Texture", [
    { flag: "format", label: "Data format", auto: "by name", choices: ["cocos3", "cocos2", "json-hash", "json-array", "phaser", "libgdx", "starling"] },
    { flag: "texture-format", label: "File type", auto: "png", choices: ["png", "png8", "jpg", "pvr2ccz", "pvr3ccz", "pvr3gz", "pvr3"] },
    { flag: "opt", label: "Pixel format", auto: "RGBA8888", choices: ["RGBA8888", "RGBA4444", "RGBA5551", "RGB888", "RGB565", "ALPHA"] },
    { flag: "dither-type", label: "Dither", auto: "None", choices: ["None", "FloydSteinberg", "FloydSteinbergAlpha", "Atkinson", "PngQuantMedium"] },
    { flag: "alpha-handling", label: "Alpha", auto: "Clear", choices: ["Clear", "Keep", "Bleed", "Premultiply"] },
  ]],
];

/** @type {Record<string, string | undefined>} */
const WORDS = { AnySize: "Any", POT: "Powers of two", MultipleOf4: "Multiples of 4", WordAligned: "Word aligned", CropKeepPos: "Crop, keep position", Basic: "Rows" };

/** @type {Record<string, string | undefined>} */
const EXTENSIONS = { cocos3: ".plist", cocos2: ".plist", "json-hash": ".json", "json-array": ".json", phaser: ".json", libgdx: ".atlas", starling: ".xml" };

/**
 * Returns the data file's name as the flags need it: with the format's extension, and room for a number.
 * @param {string} name
 * @param {Flags} flags
 */
export function nameFor(name, flags) {
  const [, stem, typed = ".plist"] = /^(.*?)(\.[^./]*)?$/s.exec(name) ?? [];
  const extension = EXTENSIONS[flags.format] ?? typed;
  return stem + ("multipack" in flags && !/\{n1?\}/.test(stem) && extension !== ".atlas" ? "{n}" : "") + extension;
}

/** @param {{flags: Flags, onChange: (flags: Flags) => unknown, inherits: boolean}} props an existing sheet's settings outrank the defaults */
export function Options({ flags, onChange, inherits }) {
  const control = (/** @type {Option} */ { flag, label, auto, choices, toggle }) => {
    const set = (/** @type {string | undefined} */ value) => {
      const others = { ...flags };
      delete others[flag];
      onChange(value === undefined ? others : { ...others, [flag]: value });
    };
    if (toggle) return h(Checkbox, { label, checked: flag in flags, onChange: (on) => set(on ? "" : undefined) });
    const unset = inherits ? "Automatic" : `Automatic (${auto})`;
    /** @type {[string | undefined, string][] | undefined} */
    const options = choices && [[undefined, unset], ...choices.map((choice) => /** @type {[string, string]} */ ([choice, WORDS[choice] ?? choice]))];
    return h(
      Field,
      { label, hint: `--${flag}` },
      options
        ? h(Select, { label, value: flags[flag], options, onChange: set })
        : h(TextBox, { label, value: flags[flag] ?? "", placeholder: unset, onCommit: (text) => set(text.trim() || undefined) }),
    );
  };
  return GROUPS.map(([title, options]) => h(Section, { title }, options.map(control)));
}
