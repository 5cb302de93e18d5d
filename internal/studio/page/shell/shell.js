import { h } from "../lib/preact/preact.js";
import { useEffect } from "../lib/preact/hooks.js";
import { link } from "../core/api.js";
import { documentOf } from "../core/document.js";
import { unsaved } from "../core/rescue.js";
import { route } from "../core/route.js";
import { session } from "../core/session.js";
import { useStore } from "../core/store.js";
import { Button } from "../ui/controls.js";
import { baseName, download, fromBase64 } from "../ui/files.js";
import { Icon } from "../ui/icons.js";
import { count } from "../ui/numbers.js";
import { Toasts } from "../ui/toast.js";
import { DocumentTools, Editor } from "./editor.js";
import { FindingsButton, FindingsPanel } from "./findings.js";
import { showKeys } from "./keys.js";
import { preferences, toggleTheme } from "./preferences.js";
import { StartPage } from "./start.js";
import { Tabs } from "./tabs.js";
import { Tree } from "./tree.js";

export function Shell() {
  const { ready, title, folder, sample } = useStore(session);
  const { place } = useStore(route);
  const { online } = useStore(link);
  const { treeOpen, problemsOpen } = useStore(preferences);
  const doc = ready && place.file ? documentOf(place.file) : undefined;
  return h(
    "div",
    { class: "shell" },
    h(
      "header",
      { class: "top" },
      h("a", { class: "brand", href: "#/", title: folder }, h("img", { src: "/icon.svg", alt: "" }), h("b", null, "Copra"), h("span", { class: "faint" }, sample ? "Sample game" : title)),
      ready && h(Tabs, null),
      doc && h(DocumentTools, { doc }),
    ),
    !online && h(Offline, null),
    h(
      "div",
      { class: "middle" },
      ready && treeOpen && h(Tree, null),
      h(
        "div",
        { class: "column" },
        // Nothing can be edited while the server is away, so nothing seems to be and is then lost.
        h("main", { inert: !online }, doc ? h(Editor, { key: doc.name, doc, place }) : ready && h(StartPage, null)),
        problemsOpen && h(FindingsPanel, null),
      ),
    ),
    h(StatusBar, { file: place.file }),
    h(Toasts, null),
  );
}

/** @param {{file: string}} props */
function StatusBar({ file }) {
  const { drafts } = useStore(unsaved);
  useEffect(() => {
    document.title = `${drafts.length ? "• " : ""}${file ? `${baseName(file)} – ` : ""}Copra Studio`;
  }, [file, drafts.length]);
  return h(
    "footer",
    { class: "status" },
    h(FindingsButton, null),
    h("span", { class: "faint status-file" }, file),
    drafts.length > 0 && h("span", { class: "status-unsaved" }, h("span", { class: "unsaved-mark" }), count(drafts.length, "unsaved file")),
    h(Button, { icon: "keyboard", label: "Keyboard", keys: "?", onClick: showKeys }),
    h(Button, { icon: "theme", label: "Light or dark", onClick: toggleTheme }),
  );
}

function Offline() {
  const { drafts } = useStore(unsaved);
  return h(
    "div",
    { class: "offline", role: "alert" },
    h(Icon, { name: "warning" }),
    h(
      "span",
      null,
      h("b", null, "The server has stopped. "),
      drafts.length ? `This page keeps your ${count(drafts.length, "unsaved file")}. ` : "Nothing was unsaved. ",
      "Run ", h("code", null, `copra studio ${session.value.folder}`), " and open the address it prints to carry on.",
    ),
    drafts.map(({ name, data }) => h(Button, { icon: "download", label: `Download ${name}`, onClick: () => download(name, fromBase64(data)) }, baseName(name))),
  );
}
