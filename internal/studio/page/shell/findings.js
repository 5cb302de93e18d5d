// The problems panel: what `copra check` finds, unsaved work included.

import { h } from "../lib/preact/preact.js";
import { useState } from "../lib/preact/hooks.js";
import { call, oneAtATime } from "../core/api.js";
import { go } from "../core/route.js";
import { listing } from "../core/session.js";
import { Store, useStore } from "../core/store.js";
import { Button, Empty, SearchBox } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { VirtualList } from "../ui/list.js";
import { count } from "../ui/numbers.js";
import { placeOf, placeText } from "../ui/problems.js";
import { MOD } from "./keys.js";
import { preferences, toggleProblems } from "./preferences.js";

/** @import { Problem } from "../core/api.js" */

const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);

/** `worst` has the files with an error or a warning. */
export const findings = new Store({ checked: false, problems: /** @type {Problem[]} */ ([]), worst: /** @type {Map<string | undefined, string>} */ (new Map()) });

const check = oneAtATime(async () => {
  const start = performance.now();
  /** @type {Problem[]} */
  const found = await call("check");
  const problems = SEVERITIES.flatMap((severity) => found.filter((problem) => problem.severity === severity));
  const serious = problems.filter((problem) => problem.severity !== "note").reverse();
  findings.set({ checked: true, problems, worst: new Map(serious.map((problem) => [problem.file, problem.severity])) });
  // A large game takes a while to check, and the previews need the processor more.
  await new Promise((resume) => setTimeout(resume, 3 * (performance.now() - start)));
});

let checkedVersion = -1;
listing.listen(() => {
  if (listing.value.version !== checkedVersion) check();
  checkedVersion = listing.value.version;
});

export function FindingsButton() {
  const { checked, problems } = useStore(findings);
  const counts = SEVERITIES.map((severity) => ({ severity, n: problems.filter((problem) => problem.severity === severity).length }));
  const summary = counts.filter(({ n }) => n).map(({ severity, n }) => [h(Icon, { name: severity }), count(n, severity)]);
  return h(
    Button,
    { look: "quiet", label: "Problems", keys: `${MOD}J`, pressed: useStore(preferences).problemsOpen, onClick: toggleProblems },
    summary.length ? summary : checked ? [h(Icon, { name: "check" }), "No problems"] : "Checking…",
  );
}

export function FindingsPanel() {
  const { checked, problems } = useStore(findings);
  const [search, setSearch] = useState("");
  const [cursor, setCursor] = useState(-1);
  const shown = problems.filter(({ file, message, code }) => `${file} ${message} ${code}`.toLowerCase().includes(search.toLowerCase()));
  const row = (/** @type {number} */ i) => {
    const { severity, code, message, notes = [] } = shown[i];
    return h(
      "div",
      { class: "finding", "data-code": code, title: [message, ...notes.map((note) => note.message)].join("\n") },
      h(Icon, { name: severity }),
      h("span", { class: "finding-message" }, message, h("span", { class: "faint" }, notes[0]?.message)),
      h("code", null, code),
      h("span", { class: "faint" }, placeText(shown[i])),
    );
  };
  return h(
    "section",
    { class: "findings", "aria-label": "Problems found" },
    h(
      "div",
      { class: "toolbar" },
      h("h2", null, "Problems"),
      h("span", { class: "spacer" }),
      h(SearchBox, { label: "Filter", value: search, onInput: setSearch }),
      h(Button, { icon: "close", label: "Hide problems", onClick: toggleProblems }),
    ),
    shown.length
      ? h(VirtualList, { label: "Problem list", count: shown.length, rowHeight: 26, row, cursor, onCursor: setCursor, onActivate: (i) => shown[i].file && go(placeOf(shown[i])) })
      : h(Empty, { icon: "check" }, search ? "No problem matches." : checked ? "Every file loads, and all that they name is there." : "Checking…"),
  );
}
