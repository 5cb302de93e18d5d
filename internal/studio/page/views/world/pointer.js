// What a press on the world does, by tool.

import { newGesture } from "../../core/document.js";
import { toast, toastError } from "../../ui/toast.js";
import { editAndSelect } from "./commands.js";
import { boxOf, contains, cornersOf, nameOf, plantAt, same } from "./model.js";

/** @import { Point, Rect } from "../../stage/camera.js" */
/** @import { Drag } from "../../stage/stage.js" */
/** @import { Editor, Piece, PieceName } from "./model.js" */

/** How near a handle a press takes it, in the stage's pixels. */
const REACH = 9;

/**
 * @param {Editor} editor
 * @param {Point} at
 * @param {PointerEvent} event
 */
export async function click(editor, at, event) {
  const { settings, set } = editor;
  if (settings.tool === "path") set(settings.from && !settings.to ? { to: at } : { from: at, to: undefined });
  else if (settings.tool === "select") await selectAt(editor, at, event.shiftKey);
  else await addAt(editor, at);
}

/**
 * Adds what the tool holds.
 * @param {Editor} editor
 * @param {Point} at
 */
export async function addAt(editor, at) {
  const { tool, image, landType, plantType, snap } = editor.settings;
  if (tool === "plant") await editAndSelect(editor, "world.addPlant", { type: plantType, x: snapped(editor, at.x), y: snapped(editor, -at.y) });
  else if (!image) toast("Choose the land's image first.", "note");
  else await editAndSelect(editor, "world.addLand", { image, type: landType, x: Math.round(at.x), y: Math.round(-at.y), snap: snap ? editor.world.cell.x : 1 });
}

/**
 * @param {Editor} editor
 * @param {Point} at
 * @param {boolean} toggle
 */
async function selectAt(editor, at, toggle) {
  /** @type {PieceName | null | undefined} */
  const hit = plantAt(editor, at) ?? (await editor.doc.ask("world.pick", at).catch(toastError));
  const kept = toggle ? editor.settings.selection : [];
  const others = kept.filter((piece) => !hit || !same(piece, hit));
  editor.set({ selection: hit && others.length === kept.length ? [...kept, nameOf(hit)] : others });
}

/**
 * Returns the drag that a press starts. With none, it pans: lands fill the view, so only a selected one can be dragged.
 * @param {Editor} editor
 * @param {Point} at
 * @param {PointerEvent} event
 * @param {(box: Rect | undefined) => void} showBand
 * @returns {Drag | undefined}
 */
export function press(editor, at, event, showBand) {
  const { settings, set } = editor;
  if (settings.tool === "path") {
    const end = /** @type {const} */ (["to", "from"]).find((name) => near(editor, settings[name], at));
    return end && { move: (to) => set({ [end]: to }) };
  }
  if (settings.tool !== "select" || !editor.world.editable) return undefined;
  const drag = event.shiftKey ? band(editor, at, showBand) : (resize(editor, at) ?? carry(editor, at));
  if (!drag) return undefined;
  let moved = false;
  return {
    move(to, moveEvent) {
      moved = true;
      drag.move(to, moveEvent);
    },
    end: (to) => (moved ? drag.end?.(to) : click(editor, at, event)),
  };
}

/**
 * @param {Editor} editor
 * @param {Point | undefined} handle
 * @param {Point} at
 */
function near({ camera }, handle, at) {
  return handle !== undefined && Math.hypot(handle.x - at.x, handle.y - at.y) * camera.zoom <= REACH;
}

/**
 * @param {Editor} editor
 * @param {number} value
 */
function snapped({ settings, world }, value) {
  const step = settings.snap ? world.cell.x : 1;
  return Math.round(value / step) * step;
}

/**
 * Returns what a drag from a point would move: a selected plant, any other, or a selected land.
 * @param {Editor} editor
 * @param {Point} at
 */
export function carriedAt(editor, at) {
  const under = editor.selected.filter((piece) => contains(boxOf(editor, piece), at));
  return under.find(({ land }) => !land) ?? plantAt(editor, at) ?? under.at(0);
}

/**
 * @param {Editor} editor
 * @param {Point} from
 * @returns {Drag | undefined}
 */
function carry(editor, from) {
  const held = carriedAt(editor, from);
  if (!held) return undefined;
  const pieces = editor.selected.includes(held) ? editor.selected : [held];
  const gesture = newGesture();
  editor.set({ selection: pieces.map(nameOf) });
  return {
    move(to) {
      const [dx, dy] = [snapped(editor, held.x + to.x - from.x) - held.x, snapped(editor, held.y - to.y + from.y) - held.y];
      editor.doc.edit("world.set", { changes: pieces.map((piece) => ({ ...nameOf(piece), x: piece.x + dx, y: piece.y + dy })) }, gesture);
    },
  };
}

/**
 * @param {Editor} editor
 * @param {Point} from
 * @returns {Drag | undefined}
 */
function resize(editor, from) {
  const [land] = editor.selected;
  if (editor.selected.length !== 1 || !land.box) return undefined;
  const { w, h } = land.box;
  const corners = cornersOf(land.box);
  const held = corners.findIndex((corner) => near(editor, corner, from));
  if (held < 0) return undefined;
  const still = corners[(held + 2) % 4];
  const [right, down] = [corners[held].x > still.x, corners[held].y > still.y];
  const gesture = newGesture();
  return {
    move(to, event) {
      const width = Math.max(1, snapped(editor, (to.x - still.x) * (right ? 1 : -1)));
      const height = Math.max(1, event.shiftKey ? Math.round((width * h) / Math.max(w, 1)) : snapped(editor, (to.y - still.y) * (down ? 1 : -1)));
      const change = { ...nameOf(land), width, height, x: still.x - (right ? 0 : width), y: -still.y - (down ? height : 0) };
      editor.doc.edit("world.set", { changes: [change] }, gesture);
    },
  };
}

/**
 * Adds to the selection the plants that stand in a box, and the lands that lie wholly in it.
 * @param {Editor} editor
 * @param {Point} from
 * @param {(box: Rect | undefined) => void} show
 * @returns {Drag}
 */
function band({ world, plants, settings, set }, from, show) {
  const boxTo = (/** @type {Point} */ to) => ({ x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), w: Math.abs(to.x - from.x), h: Math.abs(to.y - from.y) });
  return {
    move: (to) => show(boxTo(to)),
    end(to) {
      const inside = (/** @type {Piece} */ { box, x, y }) => (box ? cornersOf(box) : [{ x, y: -y }]).every((point) => contains(boxTo(to), point));
      const all = [...settings.selection, ...[...world.lands, ...plants].filter(inside).map(nameOf)];
      show(undefined);
      set({ selection: [...new Map(all.map((piece) => [`${piece.land} ${piece.index}`, piece])).values()] });
    },
  };
}
