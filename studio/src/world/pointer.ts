// What pointing at the map does.

import { computed, signal } from "@preact/signals";

import type { Figure } from "../api/frame";
import type { Kind, Point } from "../api/types";
import { select } from "../model/agent";
import { stage } from "../model/stage";
import { aim, give, heldName, wantedKinds } from "../play/tool";
import { camera, toWorld } from "./camera";

/** In pixels from the map's corner. */
export const pointer = signal<[left: number, top: number] | null>(null);
export const pointedPlace = computed(() => pointer.value && toWorld(...pointer.value));

function gap(figure: Figure, kind: Kind, [x, z]: Point): number {
  const across = Math.abs(x - figure.x);
  const down = Math.abs(z - figure.z);
  if (kind.radius > 0) return Math.hypot(across, down) - kind.radius;
  return Math.hypot(Math.max(across - kind.size[0] / 2, 0), Math.max(down - kind.size[1] / 2, 0));
}

/** A walker near the place, or else an object under it. */
function figureAt(place: Point): Figure | undefined {
  if (!stage.value) return undefined;
  const { scene, frame } = stage.value;
  const reach = 9 / camera.value.zoom;
  const wanted = wantedKinds.value;
  let best: Figure | undefined;
  let least = Infinity;
  for (const figure of frame.figures) {
    const kind = scene.kinds[figure.kind];
    if (!kind || (wanted && !wanted.includes(kind.name))) continue;
    const away = gap(figure, kind, place);
    const rank = kind.part === "walker" ? away : reach + Math.max(away, 0);
    if (away < reach && rank < least) [best, least] = [figure, rank];
  }
  return best;
}

export const pointedFigure = computed(() =>
  pointedPlace.value && aim.value !== "point" ? figureAt(pointedPlace.value) : undefined,
);

export function click(place: Point): void {
  if (aim.value === "point") return void give(place);
  const figure = figureAt(place);
  if (figure && aim.value === "agent") void give(figure.index);
  else if (figure) select(figure);
}

export function letGo(): void {
  if (heldName.value !== null) heldName.value = null;
  else select(null);
}
