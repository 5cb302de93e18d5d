import { h } from "../../lib/preact/preact.js";
import { useAnswer } from "../../core/document.js";
import { Button, Checkbox, Field, Section } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { formatNumber, NumberBox } from "../../ui/numbers.js";
import { Problems } from "../../ui/problems.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Doc } from "../../core/document.js" */
/** @import { Point } from "../../stage/camera.js" */
/** @import { Editor, Settings } from "./model.js" */

/** @typedef {{status: string, optimal: boolean, points: Point[], length: number, cost: number}} Path */

/** @type {Record<string, string>} */
const WHY_NOT = {
  solid: "No way: an end is on solid land.",
  unreachable: "No way: no open land wide enough joins them.",
};

/**
 * Returns the path between the two ends, found again whenever the land changes.
 * @param {Doc} doc
 * @param {Settings} settings
 * @returns {{data?: Path, problems?: Problem[]}}
 */
export function usePath(doc, { from, to, size, ignoreCosts }) {
  return useAnswer(doc, async () => from && to && doc.ask("world.path", { from, to, size, ignoreCosts }), [from, to, size, ignoreCosts]);
}

/** @param {{editor: Editor, path?: Path, problems?: Problem[]}} props */
export function PathPanel({ editor: { settings, set, camera, world }, path, problems }) {
  const middle = { x: camera.x, y: camera.y };
  const end = (/** @type {"from" | "to"} */ name, /** @type {string} */ label) => {
    const at = settings[name];
    const place = at ? `${Math.round(at.x)}, ${Math.round(world.up ? -at.y : at.y)}` : "Click the world";
    return h(Field, { label }, h("span", { class: at ? "spacer" : "spacer faint" }, place),
      h(Button, { icon: "target", label: `Put ${label} in the middle of the view`, onClick: () => set({ [name]: middle }) }));
  };
  return h(
    Section,
    { title: "Path" },
    end("from", "A"),
    end("to", "B"),
    h(Field, { label: "Agent", hint: "The side of the square that walks it" },
      h(NumberBox, { label: "Agent size", value: settings.size, min: 1, max: 64, onChange: (size) => set({ size: Math.round(size) }) }),
      h("span", { class: "faint" }, settings.size === 1 ? "cell" : "cells square")),
    h(Field, { label: "" }, h(Checkbox, { label: "Ignore costs", checked: settings.ignoreCosts, onChange: (ignoreCosts) => set({ ignoreCosts }) })),
    h(Problems, { problems }),
    settings.to && path && h(Result, { path }),
    settings.from && h("div", { class: "row" }, h(Button, { icon: "close", label: "Clear the path", keys: "Esc", onClick: () => set({ from: undefined, to: undefined }) }, "Clear")),
  );
}

/** @param {{path: Path}} props */
function Result({ path: { status, optimal, points, length, cost } }) {
  const figure = (/** @type {string} */ value, /** @type {string} */ caption) => h("div", null, h("b", null, value), " ", h("span", { class: "faint" }, caption));
  if (status !== "found") {
    return h("p", { class: "world-result row", role: "status" }, h(Icon, { name: "warning" }), WHY_NOT[status] ?? "The search gave up at its limits.");
  }
  return h(
    "div",
    { class: "world-result", role: "status" },
    h("div", { class: "world-figures" }, figure(formatNumber(length, 1), "cells long"), figure(formatNumber(cost, 1), "cost"), figure(String(Math.max(points.length - 2, 0)), "turns")),
    !optimal && h("p", { class: "faint" }, "Too long for an exact search, so a cheaper way may exist."),
  );
}
