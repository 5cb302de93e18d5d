import { h } from "../../lib/preact/preact.js";
import { useStore } from "../../core/store.js";
import { Button } from "../../ui/controls.js";
import { NumberBox, Slider, formatNumber } from "../../ui/numbers.js";
import { TICKS_PER_SECOND } from "./player.js";

/** @import { Player } from "./player.js" */

const MAX_SEED = 2 ** 32 - 1;

/** @param {{player: Player, ticks: number}} props */
export function Transport({ player, ticks }) {
  const { playing, seed } = useStore(player.state);
  const setSeed = (/** @type {number} */ value) => player.setSeed(Math.round(value));
  return h(
    "div",
    { class: "toolbar below transport" },
    h(Button, { icon: "restart", label: "Restart", keys: "R", onClick: () => player.seek(1) }),
    h(Button, { icon: playing ? "pause" : "play", label: playing ? "Pause" : "Play", keys: "Space", onClick: () => player.toggle() }),
    h(Button, { icon: "step", label: "Step", keys: ".", onClick: () => player.step() }),
    h(Scrubber, { player, ticks }),
    h("span", { class: "faint" }, "Seed"),
    h(NumberBox, { label: "Seed", value: seed, min: 0, max: MAX_SEED, onChange: setSeed }),
    h(Button, { icon: "dice", label: "Another seed", onClick: () => setSeed(Math.random() * 9999) }),
  );
}

/** @param {{player: Player, ticks: number}} props */
function Scrubber({ player, ticks }) {
  const tick = useStore(player.shown).frame?.info.tick ?? 0;
  const scrub = (/** @type {number} */ to) => {
    player.state.set({ playing: false });
    player.seek(to);
  };
  return [
    h(Slider, { label: "Time", value: tick, min: 0, max: ticks, step: 1, onChange: scrub }),
    h("span", { class: "transport-time" }, `${(tick / TICKS_PER_SECOND).toFixed(2)} s`),
  ];
}

/** @param {{info: {count: number, rate: number}, most: number}} props */
export function Counts({ info: { count, rate }, most }) {
  return h(
    "div",
    { class: "stage-float effect-counts" },
    h("span", { title: "Particles alive now, of the most that there can be" }, h("b", { class: "live-count" }, count.toLocaleString("en")), ` / ${most.toLocaleString("en")} alive`),
    h(
      "span",
      { class: "rate", title: "The emission rate. cocos2d-x works it out as max particles ÷ life." },
      rate < 0 ? "replaced at once" : [h("b", null, formatNumber(rate, 1)), " a second"],
    ),
  );
}
