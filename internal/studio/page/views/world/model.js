// What the server says of a world. Positions named x and y on a piece are the file's own, y up; boxes and points are y down.

/** @import { Doc } from "../../core/document.js" */
/** @import { Problem } from "../../core/api.js" */
/** @import { Point, Rect } from "../../stage/camera.js" */
/** @import { Camera } from "../../stage/frames.js" */

/** @typedef {{land: boolean, index: number}} PieceName A land or a plant, by its place in its file. */
/** @typedef {PieceName & {type: number, x: number, y: number, image?: string, box?: Rect}} Piece */
/** @typedef {{type: number, name: string, solid: boolean, cost: number, color: string}} LandType */
/** @typedef {{type: number, name: string, object: string, count: number, box: Rect | null}} Kind */

/**
 * @typedef {object} World
 * @property {string} format
 * @property {boolean} editable
 * @property {boolean} up whether its files count y upward
 * @property {Point} cell
 * @property {Rect} home
 * @property {Rect} bounds
 * @property {string} [background]
 * @property {LandType[]} types
 * @property {Kind[]} kinds
 * @property {Piece[]} lands
 * @property {{chunks: number, entities: number, baked: number}} bake
 * @property {string} config the file that has the kinds' objects
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} Settings
 * @property {"select" | "land" | "plant" | "path"} tool
 * @property {boolean} grid
 * @property {boolean} plants
 * @property {boolean} snap
 * @property {PieceName[]} selection
 * @property {number} [plantType]
 * @property {number} [landType]
 * @property {string} [image]
 * @property {Point} [from]
 * @property {Point} [to]
 * @property {number} size
 * @property {boolean} ignoreCosts
 */

/**
 * @typedef {object} Editor What the parts of the view share.
 * @property {Doc} doc
 * @property {World} world
 * @property {Camera} camera
 * @property {(camera: Camera) => void} setCamera
 * @property {Settings} settings
 * @property {(changes: Partial<Settings>) => void} set
 * @property {Piece[]} selected
 * @property {Piece[]} plants those in view
 */

/** The least that a plant offers to the pointer, in the stage's pixels. */
const SMALLEST_TARGET = 12;

/**
 * @param {PieceName} piece
 * @returns {PieceName}
 */
export function nameOf({ land, index }) {
  return { land, index };
}

/**
 * @param {PieceName} a
 * @param {PieceName} b
 */
export function same(a, b) {
  return a.land === b.land && a.index === b.index;
}

/**
 * @param {Editor} editor
 * @param {Piece} piece
 * @returns {Rect}
 */
export function boxOf({ world, camera }, piece) {
  if (piece.land) return piece.box ?? { x: piece.x, y: -piece.y, w: 0, h: 0 };
  const { x, y, w, h } = world.kinds.find((kind) => kind.type === piece.type)?.box ?? { x: 0, y: 0, w: 0, h: 0 };
  const [padX, padY] = [w, h].map((side) => Math.max(0, SMALLEST_TARGET / camera.zoom - side) / 2);
  return { x: piece.x + x - padX, y: -piece.y + y - padY, w: w + 2 * padX, h: h + 2 * padY };
}

/**
 * @param {Rect} box
 * @param {Point} point
 */
export function contains({ x, y, w, h }, point) {
  return point.x >= x && point.x <= x + w && point.y >= y && point.y <= y + h;
}

/**
 * Returns the plant under a point: of several, the one whose middle is nearest.
 * @param {Editor} editor
 * @param {Point} at
 */
export function plantAt(editor, at) {
  const hits = editor.plants.map((plant) => ({ plant, box: boxOf(editor, plant) })).filter(({ box }) => contains(box, at));
  const distance = (/** @type {Rect} */ { x, y, w, h }) => Math.hypot(x + w / 2 - at.x, y + h / 2 - at.y);
  return hits.sort((a, b) => distance(a.box) - distance(b.box)).at(0)?.plant;
}

/**
 * Returns a land's corners, each across from the one two places on.
 * @param {Rect} box
 * @returns {Point[]}
 */
export function cornersOf({ x, y, w, h }) {
  return [{ x, y }, { x: x + w, y }, { x: x + w, y: y + h }, { x, y: y + h }];
}

/**
 * @param {{type: number, name: string}[]} all
 * @param {number} type
 */
export function titleOf(all, type) {
  return all.find((one) => one.type === type)?.name || `Type ${type}`;
}

/** @param {string} name */
export function baseName(name) {
  return name.slice(name.lastIndexOf("/") + 1);
}
