/** How the kinds of file are shown, in this order. Any other kind follows under its own name. */
const KINDS = [
  { kind: "effect", title: "Effects", icon: "effect", thumbnail: true },
  { kind: "sheet", title: "Sheets", icon: "sheet", thumbnail: true },
  { kind: "animation", title: "Animations", icon: "animation", thumbnail: true },
  { kind: "font", title: "Fonts", icon: "font", thumbnail: true },
  { kind: "world", title: "Worlds", icon: "world", thumbnail: true },
  { kind: "plant-list", title: "Plant lists", icon: "world", thumbnail: false },
  { kind: "map", title: "Maps", icon: "world", thumbnail: true },
  { kind: "tileset", title: "Tilesets", icon: "sheet", thumbnail: false },
  { kind: "config", title: "Config", icon: "config", thumbnail: false },
  { kind: "plist", title: "Property lists", icon: "plist", thumbnail: false },
  { kind: "texture", title: "Images", icon: "image", thumbnail: true },
];

/** @param {string} kind */
export function lookOf(kind) {
  const order = KINDS.findIndex((look) => look.kind === kind);
  return order < 0 ? { kind, title: kind, icon: "file", thumbnail: false, order: KINDS.length } : { ...KINDS[order], order };
}
