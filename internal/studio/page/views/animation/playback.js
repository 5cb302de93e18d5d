// The clock of the timeline.

import { useLayoutEffect, useMemo, useRef, useState } from "../../lib/preact/hooks.js";
import { Store } from "../../core/store.js";

/** @typedef {{frame: string, units: number, missing?: boolean, notification?: string}} Key */
/** @typedef {{name: string, unit: number, loops: number, restore: boolean, keys: Key[], bounds: number[], line: number}} Clip */

/**
 * @typedef {object} Playback
 * @property {number[]} starts the second at which each key starts, and then the clip's length
 * @property {Store<{time: number}>} clock
 * @property {number} index the key that shows
 * @property {boolean} playing
 * @property {(playing: boolean) => void} setPlaying
 * @property {(index: number, time?: number) => void} pauseAt
 */

/**
 * Returns where each of a row of lengths starts, and then where the last ends.
 * @param {number[]} lengths
 */
export function runningSums(lengths) {
  let sum = 0;
  return [0, ...lengths.map((length) => (sum += length))];
}

/**
 * Returns the span that a point lies in. A boundary belongs to the later one, as in the engine.
 * @param {number[]} starts from {@link runningSums}
 * @param {number} at
 */
export function spanAt(starts, at) {
  return Math.max(0, Math.min(starts.findLastIndex((start) => start <= at), starts.length - 2));
}

/**
 * Plays a clip round and round. Only a change of key renders again; the playhead follows `clock`.
 * @param {Clip} clip
 * @param {number} speed
 * @returns {Playback}
 */
export function usePlayback(clip, speed) {
  const starts = useMemo(() => runningSums(clip.keys.map((key) => (key.missing ? 0 : key.units * clip.unit))), [clip]);
  const clock = useMemo(() => new Store({ time: 0 }), []);
  const [playing, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [shown, setShown] = useState(0);
  const stop = useRef(() => {});
  const index = Math.max(0, Math.min(shown, clip.keys.length - 1));
  const length = starts[starts.length - 1];

  useLayoutEffect(() => {
    clock.set({ time: 0 });
    setShown(0);
  }, [clip.name]);
  useLayoutEffect(() => {
    if (!playing && spanAt(starts, clock.value.time) !== index) clock.set({ time: starts[index] }); // an edit moved the key
  }, [starts]);
  useLayoutEffect(() => {
    if (!playing || !(length > 0)) return undefined;
    let last = performance.now();
    let request = requestAnimationFrame(function tick() {
      const now = performance.now();
      clock.set({ time: (clock.value.time + ((now - last) / 1000) * speed) % length });
      setShown(spanAt(starts, clock.value.time));
      last = now;
      request = requestAnimationFrame(tick);
    });
    stop.current = () => cancelAnimationFrame(request);
    return stop.current;
  }, [playing, starts, speed]);

  const pauseAt = (/** @type {number} */ key, time = starts[key]) => {
    stop.current(); // at once, or one more tick would move on from here
    setPlaying(false);
    setShown(key);
    clock.set({ time });
  };
  return { starts, clock, index, playing, setPlaying, pauseAt };
}
