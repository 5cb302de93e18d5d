import { h } from "../../lib/preact/preact.js";
import { useEffect, useState } from "../../lib/preact/hooks.js";
import { useAnswer, useMemory, useQuery } from "../../core/document.js";
import { go } from "../../core/route.js";
import { useStore } from "../../core/store.js";
import { Empty } from "../../ui/controls.js";
import { Problems } from "../../ui/problems.js";
import { Keys } from "./keys.js";
import { Origin } from "./origin.js";
import { Preview } from "./preview.js";
import { rowsOf, Sections } from "./sections.js";

/** @import { View, ViewProps } from "../../core/views.js" */
/** @import { Config, ConfigSection } from "./model.js" */

/** @param {ViewProps} props */
function ConfigView({ doc, place }) {
  const [entries, setEntries] = useState(/** @type {string[]} */ ([]));
  const [chosen, setChosen] = useMemory(doc, "config entry", "");
  // Looking through the folder is too slow to repeat at every edit.
  useEffect(() => void doc.ask("config.entries").then(setEntries, () => setEntries([doc.name])), [useStore(doc.state).reloads]);
  const entry = entries.includes(chosen) ? chosen : entries[0];
  return entry && h(ConfigEditor, { config: { doc, entry }, entries, onEntry: setChosen, wanted: place.key });
}

/** @param {{config: Config, entries: string[], onEntry: (entry: string) => void, wanted?: string}} props */
function ConfigEditor({ config, entries, onEntry, wanted }) {
  const { doc, entry } = config;
  const [search, setSearch] = useMemory(doc, "config search", "");
  const [focused, setFocused] = useState("");
  const { data: sections, problems } = useQuery(doc, "config.sections", { entry, search });
  /** @type {string | undefined} */
  const current = wanted || doc.memory.get("config section") || rowsOf(sections ?? [], doc.name)[1]?.name;
  doc.memory.set("config section", current);
  /** @type {{data?: ConfigSection}} */
  const { data: section } = useAnswer(doc, async () => current && doc.ask("config.section", { entry, section: current }), [entry, current]);

  if (problems) return h("div", { class: "page" }, h("h1", null, `${entry} cannot be loaded`), h(Problems, { problems }));
  const onChoose = (/** @type {string} */ key) => go({ file: doc.name, key });
  return h(
    "div",
    { class: "split config" },
    sections && h(Sections, { config, entries, onEntry, sections, search, onSearch: setSearch, current, onChoose }),
    section
      ? h(Keys, { key: section.name, config, section, focused, onFocus: setFocused })
      : sections && !current && h(Empty, { icon: "config" }, "Add a section with the + button."),
    section && h("div", { class: "inspector config-inspector" }, h(Preview, { config, section }), h(Origin, { config, shown: section.keys?.find(({ key }) => key === focused) })),
  );
}

/** @type {View} */
export default { id: "config", title: "Config", rank: 10, accepts: ({ kind }) => kind === "config", component: ConfigView };
