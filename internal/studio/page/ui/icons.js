import { h } from "../lib/preact/preact.js";

/** Outlines on a grid of 16. @type {Record<string, string>} */
const PATHS = {
  effect: "M6.5 3l1.2 3.8L11.5 8 7.7 9.2 6.5 13 5.3 9.2 1.5 8l3.8-1.2zM12.5 1.5v3M11 3h3M13 11v2M12 12h2",
  sheet: "M2 2h7v5H2zM11 2h3v5h-3zM2 9h3v5H2zM7 9h7v5H7z",
  animation: "M2 3h12v10H2zM5 3v10M11 3v10M2 6.3h3M2 9.7h3M11 6.3h3M11 9.7h3",
  font: "M1.5 13l4-10 4 10M3 9.5h5M14.5 13V8M14.5 10.5a2 2.4 0 1 0 0 .1",
  config: "M2 4.5h6M12 4.5h2M2 11.5h2M8 11.5h6M10 2.5a2 2 0 1 0 .01 0M6 9.5a2 2 0 1 0 .01 0",
  world: "M1.5 4l4.3-1.5L10.2 4l4.3-1.5V12l-4.3 1.5L5.8 12l-4.3 1.5zM5.8 2.5V12M10.2 4v9.5",
  image: "M2 2.5h12v11H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 5a.8.8 0 1 0 .01 0",
  plist: "M2.5 3.5h11M4 3.5v9h2M4 8h2M8.5 8h5M8.5 12.5h5",
  file: "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3",
  folder: "M1.5 3h4.5l1.5 2h7v8h-13z",
  search: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3L14 14",
  right: "M6 4l4 4-4 4",
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
  pointer: "M3.5 2l9 5.5-4 1-2 4.5z",
  plant: "M8 14V8M8 9C8 6 6 4.5 3 4.5 3 7.5 5 9 8 9zM8 7.5c0-3 2-5 5-5 0 3-2 5-5 5z",
  route: "M3.5 11a1.5 1.5 0 1 0 .01 0M12.5 2a1.5 1.5 0 1 0 .01 0M5 12.5h5.5a2.2 2.2 0 0 0 0-4.5h-5a2.2 2.2 0 0 1 0-4.5H11",
  grid: "M2 2h12v12H2zM6 2v12M10 2v12M2 6h12M2 10h12",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  check: "M3 8.5l3.2 3L13 4.5",
  trash: "M2.5 4h11M6 4V2h4v2M4 4l.6 10h6.8L12 4",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M4 3h2v10H4zM10 3h2v10h-2z",
  step: "M3.5 3v10l7-5zM13 3v10",
  restart: "M2.5 2.5V6H6M2.9 6A5.5 5.5 0 1 1 2.7 9.5",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  dice: "M2.5 2.5h11v11h-11zM5.5 5.5h.01M10.5 5.5h.01M8 8h.01M5.5 10.5h.01M10.5 10.5h.01",
  target: "M8 4a4 4 0 1 0 .01 0M8 1v4M8 11v4M1 8h4M11 8h4",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  upload: "M8 10.5v-8M4.5 5.5L8 2l3.5 3.5M2.5 13.5h11",
  more: "M3 7.5a.5.5 0 1 0 .01 0M8 7.5a.5.5 0 1 0 .01 0M13 7.5a.5.5 0 1 0 .01 0",
  theme: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  keyboard: "M1.5 4h13v8h-13zM4 6.7h.01M6.7 6.7h.01M9.3 6.7h.01M12 6.7h.01M5.5 9.5h5",
  error: "M8 2a6 6 0 1 0 .01 0M6 6l4 4M10 6l-4 4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01",
  note: "M8 2a6 6 0 1 0 .01 0M8 7.5V11M8 5.2h.01",
};

/** @param {{name: string}} props an unknown name gives a plain file */
export function Icon({ name }) {
  return h("svg", { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: PATHS[name] ?? PATHS.file }));
}
