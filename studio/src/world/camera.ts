import { computed, effect, signal, untracked } from "@preact/signals";

import type { Point } from "../api/types";
import { following, subject } from "../model/agent";
import { stage } from "../model/stage";
import { clamp } from "../ui/format";

/** The place in the middle of the view, and pixels to a metre. */
export interface Camera {
  x: number;
  z: number;
  zoom: number;
}

export const viewport = signal({ width: 1, height: 1 });
/** Null while the view fits the whole map. */
const moved = signal<Camera | null>(null);

type Bounds = [left: number, top: number, right: number, bottom: number];

/** A game has no map, so its bounds grow around wherever its agents have been. */
const bounds = signal<Bounds>([0, 0, 1, 1]);
let boundsRun: string | undefined;

effect(() => {
  if (!stage.value) return;
  const { run, scene, frame } = stage.value;
  const none: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  let [left, top, right, bottom] = run === boundsRun ? bounds.peek() : none;
  for (const { x, z } of scene.size ? [] : frame.figures) {
    if (x < left) left = x - 5;
    if (x > right) right = x + 5;
    if (z < top && !Number.isNaN(x)) top = z - 5;
    if (z > bottom && !Number.isNaN(x)) bottom = z + 5;
  }
  const fresh: Bounds = scene.size ? [0, 0, ...scene.size] : [left, top, right, bottom];
  if (!fresh.every(Number.isFinite)) return;
  boundsRun = run;
  if (fresh.join() !== bounds.peek().join()) bounds.value = fresh;
});

const fitted = computed((): Camera => {
  const [left, top, right, bottom] = bounds.value;
  const { width, height } = viewport.value;
  const zoom = Math.min(
    Math.max(width - 32, 50) / Math.max(right - left, 1),
    Math.max(height - 96, 50) / Math.max(bottom - top, 1),
  );
  return { x: (left + right) / 2, z: (top + bottom) / 2, zoom };
});

export const camera = computed(() => moved.value ?? fitted.value);

effect(() => {
  const figure = following.value ? subject.value : undefined;
  if (!figure || Number.isNaN(figure.x)) return;
  const zoom = untracked(() => moved.value?.zoom ?? Math.max(fitted.value.zoom * 2, 12));
  moved.value = { x: figure.x, z: figure.z, zoom };
});

export function toWorld(left: number, top: number): Point {
  const { x, z, zoom } = camera.value;
  const { width, height } = viewport.value;
  return [x + (left - width / 2) / zoom, z + (top - height / 2) / zoom];
}

export function fitMap(): void {
  following.value = false;
  moved.value = null;
}

/** Brings a place into view, if it is not. */
export function showPlace(x: number, z: number): void {
  const { width, height } = viewport.value;
  const [left, top] = toWorld(0, 0);
  const [right, bottom] = toWorld(width, height);
  if (x < left || x > right || z < top || z > bottom) moved.value = { ...camera.value, x, z };
}

export function panBy(right: number, down: number): void {
  const { x, z, zoom } = camera.value;
  following.value = false;
  moved.value = { x: x + right / zoom, z: z + down / zoom, zoom };
}

/** `fixed` stays where it is on the screen. */
export function zoomBy(factor: number, fixed?: Point): void {
  const now = camera.value;
  const zoom = clamp(now.zoom * factor, fitted.value.zoom / 4, Math.max(200, fitted.value.zoom));
  const [x, z] = fixed && !following.value ? fixed : [now.x, now.z];
  const kept = now.zoom / zoom;
  moved.value = { x: x + (now.x - x) * kept, z: z + (now.z - z) * kept, zoom };
}

const panKeys: Record<string, Point | undefined> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
};
const held = new Map<string, Point>();
let gliding = false;

async function glide() {
  const pixelsAMillisecond = 0.7;
  gliding = true;
  for (let elapsed = 16; held.size > 0;) {
    const way = elapsed * pixelsAMillisecond;
    for (const [right, down] of held.values()) panBy(right * way, down * way);
    const before = performance.now();
    await new Promise(requestAnimationFrame);
    elapsed = Math.min(performance.now() - before, 100);
  }
  gliding = false;
}

/** False if the key does not pan. */
export function holdPanKey(code: string): boolean {
  const way = panKeys[code];
  if (!way) return false;
  held.set(code, way);
  if (!gliding) void glide();
  return true;
}

/** Without a key, all of them. */
export function releasePanKey(code?: string): void {
  if (code) held.delete(code);
  else held.clear();
}
