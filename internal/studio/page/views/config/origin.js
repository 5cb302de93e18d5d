import { h } from "../../lib/preact/preact.js";
import { Section } from "../../ui/controls.js";
import { PlaceLink, SectionLink } from "./model.js";

/** @import { Config, Hop, Key } from "./model.js" */

/** @type {Record<string, (hop: Hop) => string>} */
const STEPS = {
  parent: ({ key }) => `has no ${key}; on to its parent`,
  "default-parent": ({ key }) => `has no ${key}; on to the default parent`,
  missing: ({ key }) => `has no ${key}, and there is nowhere left to look`,
  cycle: ({ key }) => `${key} has been looked up already: a cycle`,
  self: ({ key }) => `${key} = @, the name of the section that asks`,
};

/**
 * Each hop from a key to its value, as `copra config explain` prints them.
 * @param {{config: Config, shown?: Key}} props
 */
export function Origin({ config: { doc }, shown }) {
  const step = (/** @type {Hop} */ hop) =>
    h(
      "li",
      null,
      h("div", { class: "row" }, h(SectionLink, { doc, name: hop.section }), h("span", { class: "spacer" }), hop.pos.line > 0 && h(PlaceLink, { pos: hop.pos })),
      hop.step in STEPS ? h("p", { class: "faint" }, STEPS[hop.step](hop)) : h("code", null, `${hop.key} = ${hop.text ?? ""}`),
    );
  return h(
    Section,
    { title: shown ? `Where ${shown.key} comes from` : "Where a value comes from" },
    shown ? h("ol", { class: "config-hops" }, shown.hops.map(step)) : h("p", { class: "faint" }, "Click a key to follow it through parents and references."),
  );
}
