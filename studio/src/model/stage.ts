// The scene and its agents at the shown moment.

import { computed } from "@preact/signals";

import { get, getBytes } from "../api/client";
import { Frame, type Figure } from "../api/frame";
import type { Kind, Scene, Values } from "../api/types";
import { pulled } from "./pull";
import { runId, shownTick } from "./run";

export interface Stage {
  run: string | undefined;
  scene: Scene;
  frame: Frame;
}

const spareColors = ["#2e9e5b", "#e69f00", "#56b4e9", "#c2189b", "#e8442a", "#8d7bc4", "#0072b2"];

function withColors(scene: Scene): Scene {
  for (const list of [scene.actions, scene.kinds])
    list.forEach((one, at) => (one.color ||= spareColors[at % spareColors.length] ?? ""));
  return scene;
}

/** A frame comes with the scene that its numbers refer to. */
export const stage = pulled<Stage>(30, () => {
  const tick = shownTick();
  const run = runId.value;
  return async (): Promise<Stage> => {
    const frame = new Frame(await getBytes("frame", { tick }));
    const known = stage.peek();
    const holds = known && known.run === run && known.scene.revision === frame.revision;
    const scene = holds ? known.scene : withColors(await get<Scene>("scene", { tick }));
    return { run, scene, frame };
  };
});

export const scene = computed(() => stage.value?.scene);

/** The stage, but only a few times a second: enough for lists and counts. */
export const glimpse = pulled<Stage | null>(300, () => {
  const latest = stage.value;
  return () => Promise.resolve(latest);
});

export const values = pulled(250, () => {
  const tick = shownTick();
  return () => get<Values>("values", { tick });
});

export const kindOf = (figure: Figure): Kind | undefined => scene.value?.kinds[figure.kind];
export const nameOf = (figure: Figure) => `${kindOf(figure)?.name ?? "agent"} ${figure.index}`;
export const actionOf = (figure: Figure) => scene.value?.actions[figure.action];

export function nameAt(index: number): string {
  const figure = stage.peek()?.frame.at(index);
  return figure ? nameOf(figure) : `agent ${index}`;
}
