import { h } from "../lib/preact/preact.js";
import { useEffect, useState } from "../lib/preact/hooks.js";
import { link } from "../core/api.js";
import { session } from "../core/session.js";

// A browser opens six connections to a server. Pictures must leave some for frames and edits.
const MAX_LOADING = 2;
/** Scrolling past a picture, or dragging through the states of one, then costs the server nothing. */
const DELAY_MS = 150;

/** @type {Set<() => Promise<unknown>>} */
const waiting = new Set();
let loading = 0;

async function loadWaiting() {
  if (loading >= MAX_LOADING) return;
  loading++;
  for (const load of waiting) {
    if (waiting.delete(load) && link.value.online) await load().catch(() => {});
  }
  loading--;
}

/**
 * A picture that the server has to make, and that the browser may keep for this run. The last one stays until the next has loaded.
 * @param {{src: string}} props from imageURL
 */
export function Picture({ src }) {
  const [shown, setShown] = useState("");
  useEffect(() => {
    const image = new Image();
    const load = () => {
      image.src = `${src}&cache=${session.value.instance}`;
      return image.decode().then(() => setShown(image.src));
    };
    const timer = setTimeout(() => {
      waiting.add(load);
      loadWaiting();
    }, DELAY_MS);
    return () => {
      clearTimeout(timer);
      waiting.delete(load);
    };
  }, [src]);
  return shown ? h("img", { src: shown, alt: "" }) : null;
}
