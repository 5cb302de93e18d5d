// Keeps the page in step with the server and the disk.

import { call, link, oneAtATime } from "./api.js";
import { activity, documentOf, documents } from "./document.js";
import { copyDrafts, restoreDrafts } from "./rescue.js";
import { route } from "./route.js";
import { Store } from "./store.js";
import { loadViews } from "./views.js";
import { toast } from "../ui/toast.js";

/** @typedef {{name: string, kind: string, version: string}} ListedFile */

const POLL_MS = 700;
/** A drag makes an edit for each frame, too many to copy. */
const COPY_PAUSE_MS = 200;

export const session = new Store({ ready: false, folder: "", title: "", sample: false, instance: "" });

/** The folder's files. `version` is -1 until they have been listed. */
export const listing = new Store({ version: -1, files: /** @type {ListedFile[]} */ ([]) });

export const refreshListing = oneAtATime(async () => listing.set(await call("files")));

const backUp = oneAtATime(async () => {
  await copyDrafts(session.value);
  if (activity.value.gesture) await new Promise((resume) => setTimeout(resume, COPY_PAUSE_MS));
});

/** Meets a run of the server: the first, or one that has taken a stopped one's place. */
async function greet() {
  const { views, ...hello } = await call("hello");
  if (!session.value.ready) await loadViews(views);
  else if (hello.folder !== session.value.folder) return link.set({ online: false });
  link.set({ instance: hello.instance });
  for (const doc of documents.values()) doc.reset();
  const restored = await restoreDrafts(hello);
  if (restored.length) toast(`Restored unsaved changes to ${restored.join(", ")}`);
  session.set({ ...hello, ready: true });
  refreshListing();
}

const checkFolder = oneAtATime(async () => {
  if ((await call("poll")).listing !== listing.value.version) await refreshListing();
});

const sync = oneAtATime(async () => {
  const { instance } = await call("hello");
  if (instance !== session.value.instance) await greet();
  if (instance !== session.value.instance) return;
  link.set({ online: true });
  checkFolder();
  backUp();
  const { file } = route.value.place;
  if (file) await documentOf(file).ask("refresh");
});

export function connect() {
  sync();
  setInterval(() => document.hidden || sync(), POLL_MS);
  addEventListener("focus", sync);
  activity.listen(backUp);
}
