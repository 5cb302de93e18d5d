import { h } from "../lib/preact/preact.js";
import { addressOf } from "../core/route.js";
import { listing, session } from "../core/session.js";
import { useStore } from "../core/store.js";
import { starters } from "../core/views.js";
import { baseName } from "../ui/files.js";
import { Icon } from "../ui/icons.js";
import { count } from "../ui/numbers.js";
import { MOD } from "./keys.js";
import { lookOf } from "./kinds.js";
import { Thumbnail } from "./tree.js";

const CARDS_PER_KIND = 6;

/** What shows when no file is open: ways to start, and a taste of the folder. */
export function StartPage() {
  const { title, sample } = useStore(session);
  const { files } = useStore(listing);
  const looks = [...new Set(files.map((file) => file.kind))].map(lookOf).filter((look) => look.thumbnail).sort((a, b) => a.order - b.order);
  const cards = looks.flatMap(({ kind }) => files.filter((file) => file.kind === kind).slice(0, CARDS_PER_KIND));
  return h(
    "div",
    { class: "page start" },
    h("h1", null, sample ? "The sample game" : title),
    h("p", { class: "faint" }, `${count(files.length, "file")}. `, sample && "This is a temporary copy, so try anything. ", "Press ", h("kbd", null, `${MOD}P`), " to find one."),
    h(
      "div",
      { class: "starters" },
      starters.map(({ title, hint, icon, run }) =>
        h("button", { type: "button", class: "starter", onClick: () => run() }, h(Icon, { name: icon }), h("b", null, title), h("span", { class: "faint" }, hint)),
      ),
    ),
    h(
      "div",
      { class: "cards" },
      cards.map((file) =>
        h("a", { key: file.name, class: "card", href: addressOf({ file: file.name }), title: file.name }, h(Thumbnail, { file }), h("span", null, baseName(file.name)), h("span", { class: "faint" }, file.kind)),
      ),
    ),
  );
}
