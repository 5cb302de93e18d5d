import { Store } from "./store.js";

/**
 * @typedef {object} Place What the address says: `#/effects/fire.plist?view=source&line=12`.
 * @property {string} file empty for the start page
 * @property {string} [view]
 * @property {number} [line]
 * @property {number} [col]
 * @property {string} [key] a value inside the file, such as a frame or a section
 */

/** @param {Place} place */
export function addressOf({ file, ...rest }) {
  const query = new URLSearchParams(Object.entries(rest).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
  return `#/${file.split("/").map(encodeURIComponent).join("/")}${query.size ? `?${query}` : ""}`;
}

/** @returns {Place} */
function placeInAddress() {
  const [path, search] = location.hash.slice(2).split("?");
  const query = new URLSearchParams(search);
  let file = path;
  try {
    file = decodeURIComponent(path);
  } catch {
    // Typed by hand, with a bare percent sign.
  }
  return { file, view: query.get("view") ?? "", key: query.get("key") ?? "", line: Number(query.get("line")), col: Number(query.get("col")) };
}

export const route = new Store({ place: placeInAddress() });

/** @param {Place} place */
export function go(place) {
  if (addressOf(place) !== location.hash) history.pushState(null, "", addressOf(place));
  route.set({ place: placeInAddress() });
}

addEventListener("popstate", () => route.set({ place: placeInAddress() }));
