// The stretch of ticks that the timeline shows.

import { computed, signal } from "@preact/signals";

import { firstTick, lastTick, tickSeconds } from "../model/run";
import { clamp } from "../ui/format";

type Range = [from: number, to: number];

const narrowest = 30;
const zoomed = signal<Range | null>(null);

const whole = computed((): Range => {
  const from = firstTick.value;
  return [from, Math.max(lastTick.value, from + 2 / tickSeconds.value)];
});

function within([from, to]: Range): Range {
  const [first, last] = whole.value;
  const length = Math.min(to - from, last - first);
  const start = clamp(from, first, last - length);
  return [start, start + length];
}

export const range = computed(() => (zoomed.value ? within(zoomed.value) : whole.value));
export const isZoomed = computed(() => zoomed.value !== null);

export function shareOfTick(tick: number): number {
  const [from, to] = range.value;
  return (tick - from) / (to - from);
}

export function tickAtShare(share: number): number {
  const [from, to] = range.value;
  return from + share * (to - from);
}

/** The tick at `share` of the width stays there. */
export function zoomTime(factor: number, share: number): void {
  const [from, to] = range.value;
  const length = Math.max((to - from) / factor, narrowest);
  const start = tickAtShare(share) - share * length;
  zoomed.value = length >= whole.value[1] - whole.value[0] ? null : [start, start + length];
}
