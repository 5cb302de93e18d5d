import { h } from "../lib/preact/preact.js";
import { useLayoutEffect, useMemo, useState } from "../lib/preact/hooks.js";
import { imageURL } from "../core/api.js";
import { unsaved } from "../core/rescue.js";
import { go, route } from "../core/route.js";
import { listing } from "../core/session.js";
import { useStore } from "../core/store.js";
import { starters } from "../core/views.js";
import { Empty, SearchBox } from "../ui/controls.js";
import { baseName, folderOf } from "../ui/files.js";
import { Icon } from "../ui/icons.js";
import { VirtualList } from "../ui/list.js";
import { Menu } from "../ui/menu.js";
import { Picture } from "../ui/picture.js";
import { findings } from "./findings.js";
import { lookOf } from "./kinds.js";

/** @import { ListedFile } from "../core/session.js" */

/** @typedef {{kind: string, file?: ListedFile, count?: number, open?: boolean}} Row A file, or else the heading of a kind. */

const ROW_HEIGHT = 34;

/**
 * Returns the files whose paths hold every word of the search.
 * @param {ListedFile[]} files
 * @param {string} search
 */
export function matching(files, search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return files.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}

/**
 * @param {ListedFile[]} files
 * @param {string[]} folded
 * @returns {Row[]}
 */
function rowsOf(files, folded) {
  const kinds = [...new Set(files.map((file) => file.kind))].sort((a, b) => lookOf(a).order - lookOf(b).order);
  return kinds.flatMap((kind) => {
    const ofKind = files.filter((file) => file.kind === kind);
    const open = !folded.includes(kind);
    return [{ kind, count: ofKind.length, open }, ...(open ? ofKind.map((file) => ({ kind, file })) : [])];
  });
}

export function Tree() {
  const { files, version } = useStore(listing);
  const { place } = useStore(route);
  const [search, setSearch] = useState("");
  const [folded, setFolded] = useState(/** @type {string[]} */ ([]));
  const [cursor, setCursor] = useState(-1);
  const rows = useMemo(() => rowsOf(matching(files, search), search ? [] : folded), [files, search, folded]);
  useLayoutEffect(() => setCursor(rows.findIndex((row) => row.file?.name === place.file)), [place.file, version < 0]);

  const fold = (/** @type {string} */ kind, /** @type {boolean} */ shut) => {
    setFolded([...folded.filter((other) => other !== kind), ...(shut ? [kind] : [])]);
    setCursor(rows.findIndex((row) => row.kind === kind));
  };
  const activate = (/** @type {number} */ index) => {
    const row = rows[index];
    if (row?.file) go({ file: row.file.name });
    else if (row) fold(row.kind, Boolean(row.open));
  };
  const onListKey = (/** @type {KeyboardEvent} */ event) => {
    if (rows[cursor] && (event.key === "ArrowLeft" || event.key === "ArrowRight")) fold(rows[cursor].kind, event.key === "ArrowLeft");
  };
  const onSearchKey = (/** @type {KeyboardEvent} */ event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && rows[cursor + move]) setCursor(cursor + move);
    if (move) event.preventDefault();
    if (event.key === "Enter") activate(cursor);
  };
  const onSearch = (/** @type {string} */ text) => {
    setSearch(text);
    setCursor(text ? 1 : -1);
  };

  return h(
    "nav",
    { class: "tree", "aria-label": "Files" },
    h(
      "div",
      { class: "tree-top" },
      h(SearchBox, { label: "Find a file", value: search, onInput: onSearch, onKeyDown: onSearchKey }),
      starters.length > 0 && h(Menu, { label: "New", icon: "plus", items: starters }),
    ),
    rows.length === 0
      ? h(Empty, { icon: "folder" }, version < 0 ? "Reading the folder…" : search ? "No file matches." : "No game files here yet.")
      : h(VirtualList, {
          label: "Files by kind",
          count: rows.length,
          rowHeight: ROW_HEIGHT,
          cursor,
          onCursor: setCursor,
          onActivate: activate,
          onKeyDown: onListKey,
          row: (i) => {
            const { file } = rows[i];
            return file ? h(FileRow, { key: file.name, file, current: file.name === place.file }) : h(Heading, rows[i]);
          },
        }),
  );
}

/** @param {Row} row */
function Heading({ kind, count, open }) {
  return h("div", { class: "tree-heading" }, h(Icon, { name: open ? "down" : "right" }), lookOf(kind).title, h("span", { class: "badge" }, count));
}

/** @param {{file: ListedFile, current: boolean}} props */
function FileRow({ file, current }) {
  const dirty = useStore(unsaved).drafts.some((draft) => draft.name === file.name);
  const severity = useStore(findings).worst.get(file.name);
  return h(
    "div",
    { class: `tree-file ${current ? "current" : ""}`, title: file.name, "data-file": file.name },
    h(Thumbnail, { file }),
    h("span", { class: "tree-name" }, baseName(file.name), h("span", { class: "faint" }, folderOf(file.name).slice(0, -1))),
    severity && h(Icon, { name: severity }),
    dirty && h("span", { class: "unsaved-mark", role: "img", "aria-label": "Unsaved" }),
  );
}

/** @param {{file: ListedFile}} props */
export function Thumbnail({ file }) {
  const { icon, thumbnail } = lookOf(file.kind);
  return h("span", { class: "thumbnail" }, h(Icon, { name: icon }), thumbnail && h(Picture, { src: imageURL("thumbnail", file.name, { version: file.version }) }));
}
