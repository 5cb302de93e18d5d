// The page's own copy of unsaved work, which outlives the server and the tab.

import { call, EDITOR, problemsOf } from "./api.js";
import { documentOf } from "./document.js";
import { Store } from "./store.js";
import { download, fromBase64 } from "../ui/files.js";
import { toastError } from "../ui/toast.js";

/** @typedef {{name: string, document: string, base: string, edit: number, data: string}} Draft `data` is base64. */

export const unsaved = new Store({ drafts: /** @type {Draft[]} */ ([]) });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Where storage is off or full, the copy in memory has to do.
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
async function withStorage(use) {
  try {
    if (!database) {
      const opening = indexedDB.open("copra-studio");
      opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
      database = resultOf(opening);
    }
    return await resultOf(use((await database).transaction("drafts", "readwrite").objectStore("drafts")));
  } catch {
    return undefined;
  }
}

/**
 * Copies the server's unsaved files.
 * @param {{folder: string, instance: string}} session
 */
export async function copyDrafts({ folder, instance }) {
  const held = unsaved.value.drafts;
  /** @type {Draft[]} */
  const sent = await call("drafts", { instance, editor: EDITOR, have: held.map((draft) => draft.edit) });
  const drafts = sent.map((draft) => held.find((old) => old.edit === draft.edit) ?? draft);
  if (drafts.length === held.length && drafts.every((draft, i) => draft === held[i])) return;
  unsaved.set({ drafts });
  await withStorage((store) => (drafts.length ? store.put({ instance, drafts }, folder) : store.delete(folder)));
}

/**
 * Gives a new run of the server what an earlier one left unsaved. What it cannot take is downloaded.
 * @param {{folder: string, instance: string}} session
 * @returns {Promise<string[]>} the files restored
 */
export async function restoreDrafts({ folder, instance }) {
  const stored = await withStorage((store) => store.get(folder));
  /** @type {Draft[]} */
  const drafts = stored ? (stored.instance === instance ? [] : stored.drafts) : unsaved.value.drafts;
  const restored = [];
  for (const draft of drafts) {
    try {
      if (await documentOf(draft.document).ask("restore", draft)) restored.push(draft.name);
    } catch (error) {
      if (problemsOf(error)[0].code === "offline") throw error; // all stay stored for the next run
      toastError(error);
      download(draft.name, fromBase64(draft.data));
    }
  }
  // Numbered as no run numbers them, so that the next copy replaces them all.
  unsaved.set({ drafts: drafts.map((draft) => ({ ...draft, edit: -1 })) });
  return restored;
}
