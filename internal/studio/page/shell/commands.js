// What the toolbar and the keys do to a document.

import { h } from "../lib/preact/preact.js";
import { Failure } from "../core/api.js";
import { copyDrafts, unsaved } from "../core/rescue.js";
import { go } from "../core/route.js";
import { refreshListing, session } from "../core/session.js";
import { askText, choose } from "../ui/dialog.js";
import { download, fromBase64 } from "../ui/files.js";
import { toast, toastError } from "../ui/toast.js";

/** @import { Doc } from "../core/document.js" */

/**
 * @param {unknown} error
 * @returns {error is Failure}
 */
function isConflict(error) {
  return error instanceof Failure && error.code === "conflict";
}

/**
 * @param {Doc} doc
 * @param {boolean} [force]
 * @returns {Promise<unknown>}
 */
export async function save(doc, force = false) {
  try {
    /** @type {string[] | null} */
    const names = await doc.change("save", { force });
    if (names?.length) toast(`Saved ${names.join(", ")}`);
    return refreshListing();
  } catch (error) {
    if (isConflict(error)) return resolveConflict(doc, error);
    return error instanceof Failure && error.code === "io" ? resolveUnwritten(doc, error, force) : toastError(error);
  }
}

/** @param {Failure} failure */
function causesOf(failure) {
  return failure.problems.map(({ file, message }) => h("p", null, h("b", null, file), `: ${message}.`));
}

/**
 * Offers a way past a full disk or a read-only folder.
 * @param {Doc} doc
 * @param {Failure} failure
 * @param {boolean} force
 */
async function resolveUnwritten(doc, failure, force) {
  const answer = await choose("Nothing was saved", [causesOf(failure), h("p", null, "The disk is as it was, and your changes are still here.")], [
    ["download", "Download mine"],
    ["again", "Try again", "primary"],
  ]);
  if (answer === "again") await save(doc, force);
  if (answer === "download") await downloadDrafts(doc).catch(toastError);
}

/** @param {Doc} doc */
async function downloadDrafts(doc) {
  await copyDrafts(session.value);
  for (const { name, document, data } of unsaved.value.drafts) {
    if (document === doc.name || name === doc.name) download(name, fromBase64(data));
  }
}

/**
 * @param {Doc} doc
 * @param {Failure} conflict
 */
async function resolveConflict(doc, conflict) {
  const answer = await choose("Nothing was saved", [causesOf(conflict), h("p", null, "Which version do you want to keep?")], [
    ["theirs", "Take the disk's"],
    ["copy", "Save mine as…"],
    ["mine", "Overwrite with mine", "danger"],
  ]);
  if (answer === "theirs") await revert(doc);
  if (answer === "copy") await saveAs(doc);
  if (answer === "mine") await save(doc, true);
}

/** @param {Doc} doc */
export async function revert(doc) {
  if ((await doc.edit("revert")) !== undefined) toast("Back to the saved version. Undo brings your changes back.");
}

/** @param {Doc} doc */
export async function saveAs(doc) {
  const suggestion = doc.name.replace(/(\.[^./]*)?$/, "-copy$1");
  const action = doc.memory.get("saveAs") ?? "saveAs"; // a view may know better how to copy its file
  const write = async (/** @type {object} */ file) => {
    for (const { message } of (await doc.change(action, file))?.lost ?? []) toast(message, "warning");
  };
  const name = await createFile("Save as", "Save", suggestion, write);
  if (!name) return;
  // The changes have moved to the copy, unless some lie in other files, which it does not hold.
  const left = unsaved.value.drafts.filter((draft) => draft.document === doc.name);
  if (left.length === 1 && left[0].name === doc.name) await doc.edit("revert");
  go({ file: name });
}

/**
 * Asks for a name and has a new file written, asking again before it replaces one.
 * @param {string} title
 * @param {string} verb
 * @param {string} suggestion
 * @param {(file: {name: string, force: boolean}) => Promise<unknown>} write
 * @returns {Promise<string | undefined>} the name, if it was written
 */
export async function createFile(title, verb, suggestion, write) {
  const name = (await askText(title, "Name in the folder", suggestion, verb))?.replaceAll("\\", "/");
  if (!name) return undefined;
  try {
    await write({ name, force: false });
  } catch (error) {
    if (!isConflict(error)) toastError(error);
    const replace = isConflict(error) && (await choose("Replace the file?", `${name} already exists.`, [["yes", "Replace", "danger"]]));
    return replace ? write({ name, force: true }).then(() => created(name), toastError) : createFile(title, verb, name, write);
  }
  return created(name);
}

/** @param {string} name */
function created(name) {
  toast(`Saved ${name}`);
  refreshListing();
  return name;
}
