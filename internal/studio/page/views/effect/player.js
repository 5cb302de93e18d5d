import { Failure } from "../../core/api.js";
import { Store } from "../../core/store.js";
import { fetchFrames } from "../../stage/frames.js";

/** @import { Doc } from "../../core/document.js" */
/** @import { Point } from "../../stage/camera.js" */
/** @import { Camera, Frame } from "../../stage/frames.js" */

export const TICKS_PER_SECOND = 60;

// Together these bound the frames that were made before an edit and still show after it.
const FRAMES_AT_ONCE = 4;
const REFILL_AT = 2;
const RETRY_MS = 500;

/** Plays the frames of an emitter that runs on the server. */
export class Player {
  state = new Store({ playing: !matchMedia("(prefers-reduced-motion: reduce)").matches, seed: 1 });
  shown = new Store({ frame: /** @type {Frame | undefined} */ (undefined) });
  /** What the view keeps up to date. @type {{camera: Camera, at: Point, creator: boolean} | undefined} */
  scene;

  #id = Math.random().toString(36);
  /** @type {Frame[]} */
  #queue = [];
  /** The tick of the last frame received. */
  #received = 0;
  /** The tick to run up to afresh, until that has been asked for. @type {number | undefined} */
  #seeking = this.state.value.playing ? 1 : TICKS_PER_SECOND;
  /** The tick that is shown, or soon will be. */
  #tick = this.#seeking ?? 1;
  #fetching = false;
  /** Ticks that are due to be shown. */
  #due = 0;
  #lastTime = 0;
  /** The next animation frame's, or 0 when stopped. */
  #request = 0;

  /** @param {Doc} doc */
  constructor(doc) {
    this.doc = doc;
  }

  /** @returns {() => void} what stops it */
  start() {
    const loop = (/** @type {number} */ time) => {
      this.#request = requestAnimationFrame(loop);
      const elapsed = ((time - this.#lastTime) / 1000) * TICKS_PER_SECOND;
      this.#lastTime = time;
      // When frames come late the effect slows down, and does not rush afterwards.
      if (this.state.value.playing) this.#due = Math.min(this.#due + elapsed, FRAMES_AT_ONCE + REFILL_AT);
      this.#pump();
    };
    this.#request = requestAnimationFrame(loop);
    return () => {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
    };
  }

  toggle() {
    this.#due = 0;
    this.state.set({ playing: !this.state.value.playing });
  }

  step() {
    this.#due = this.state.value.playing ? 1 : this.#due + 1;
    this.state.set({ playing: false });
    this.#pump();
  }

  /** @param {number} tick */
  seek(tick) {
    this.#seeking = this.#tick = Math.max(1, tick);
    this.#queue = [];
    this.#due = 0;
    this.#pump();
  }

  /** @param {number} seed */
  setSeed(seed) {
    this.state.set({ seed });
    this.seek(this.state.value.playing ? 1 : this.#tick);
  }

  /** Shows an edit in a paused effect, as if it had always been so. */
  edited() {
    if (!this.state.value.playing) this.seek(this.#tick);
  }

  #pump() {
    this.#advance();
    this.#fetch();
  }

  #advance() {
    // Rounding, and not flooring, keeps a 60 Hz display from stuttering when its clock wavers.
    const taken = this.#queue.splice(0, Math.max(0, Math.round(this.#due)));
    this.#due -= taken.length;
    const frame = taken.at(-1);
    if (!frame) return;
    this.#tick = frame.info.tick;
    this.shown.set({ frame });
  }

  async #fetch() {
    const { playing, seed } = this.state.value;
    const seeking = this.#seeking;
    const wanted = seeking !== undefined || (playing ? this.#queue.length <= REFILL_AT : this.#due >= 1);
    if (this.#fetching || !wanted || !this.scene?.camera.width) return;
    const { camera, ...scene } = this.scene;
    const range = seeking === undefined ? { after: this.#received, count: playing ? FRAMES_AT_ONCE : 1 } : { after: seeking - 1, count: 1, replay: true };
    this.#fetching = true;
    this.#seeking = undefined;
    try {
      const frames = await fetchFrames(this.doc, "effect.frames", camera, { ...scene, ...range, seed, player: this.#id });
      this.#received = frames.at(-1)?.info.tick;
      if (seeking !== undefined) this.shown.set({ frame: frames[0] });
      else if (this.#seeking === undefined) this.#queue.push(...frames);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#seeking ??= seeking;
      await new Promise((resume) => setTimeout(resume, RETRY_MS)); // the shell says what is wrong
    } finally {
      this.#fetching = false;
    }
    if (this.#request) this.#pump();
  }
}
