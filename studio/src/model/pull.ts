import { effect, signal, untracked, type ReadonlySignal } from "@preact/signals";

import { link } from "../api/client";
import { report } from "./notices";

export const sleep = (milliseconds: number) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs jobs one at a time, at most one in `spacing` milliseconds. Of those that wait, only the latest runs. */
export function pacer(spacing: number): (job: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | null = null;
  let busy = false;
  async function drain() {
    busy = true;
    while (waiting) {
      const job = waiting;
      waiting = null;
      await Promise.all([job().catch(report), sleep(spacing)]);
    }
    busy = false;
  }
  return (job) => {
    waiting = job;
    if (!busy) untracked(() => void drain());
  };
}

/**
 * An answer of the server's. While something on the page reads it, it is asked for again whenever a
 * signal changes that `plan` reads. `plan` gives the request, or null if there is nothing to ask.
 */
export function pulled<T>(
  spacing: number,
  plan: () => (() => Promise<T>) | null,
): ReadonlySignal<T | null> {
  const pace = pacer(spacing);
  let stop: (() => void) | undefined;
  let readers = 0;
  const follow = () => {
    if (link.value !== "open") return;
    const request = plan();
    pace(async () => {
      answer.value = await (request?.() ?? null);
    });
  };
  // Signals may not change while one is being subscribed to.
  const count = (change: number) => {
    readers += change;
    queueMicrotask(() => {
      if (readers > 0) {
        stop ??= effect(follow);
      } else {
        stop?.();
        stop = undefined;
      }
    });
  };
  const answer = signal<T | null>(null, { watched: () => count(1), unwatched: () => count(-1) });
  return answer;
}
