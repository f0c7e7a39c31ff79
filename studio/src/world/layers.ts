// What can be laid over the map.

import { computed, signal } from "@preact/signals";

import { getBytes } from "../api/client";
import { readInfluence, type Frame, type Influence } from "../api/frame";
import { pulled } from "../model/pull";
import { shownTick } from "../model/run";
import { scene, stage } from "../model/stage";

export const influenceName = signal("");

export interface Heat extends Influence {
  image: OffscreenCanvas;
  peak: number;
}

/** Orange above zero and blue below, and stronger with the value. */
function heatOf(map: Influence): Heat | null {
  if (map.cells.length === 0) return null;
  const peak = map.cells.reduce((most, cell) => Math.max(most, Math.abs(cell)), 0);
  const pixels = new ImageData(map.columns, map.rows);
  map.cells.forEach((cell, at) => {
    const share = Math.abs(cell) / (peak || 1);
    const color = cell < 0 ? [40, 110, 240] : [245, 170 - 120 * share, 30];
    pixels.data.set([...color, 190 * Math.sqrt(share)], at * 4);
  });
  const image = new OffscreenCanvas(map.columns, map.rows);
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return { ...map, image, peak };
}

export const heat = pulled(400, () => {
  if (!scene.value?.influence.includes(influenceName.value)) return null;
  const query = { name: influenceName.value, tick: shownTick() };
  return async () => heatOf(readInfluence(await getBytes("influence", query)));
});

const ticksApart = 15;
const ticksKept = 240;
let kept: Frame[] = [];

/** Some frames of the last few seconds, oldest first, from which trails are drawn. */
export const recentFrames = computed(() => {
  const frame = stage.value?.frame;
  if (!frame) return [];
  kept = kept.filter(({ tick }) => tick <= frame.tick && tick > frame.tick - ticksKept);
  if (frame.tick - (kept.at(-1)?.tick ?? -Infinity) >= ticksApart) kept.push(frame);
  return kept;
});
