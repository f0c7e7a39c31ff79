// The run's state, and which moment of it the page shows.

import { batch, computed, signal } from "@preact/signals";

import { get, link, post, takeToken } from "../api/client";
import type { Capability, Control, State } from "../api/types";
import { report } from "./notices";
import { sleep } from "./pull";

export const state = signal<State | null>(null);
export const runId = computed(() => state.value?.run);
export const firstTick = computed(() => state.value?.first_tick ?? 0);
export const lastTick = computed(() => state.value?.tick ?? 0);
export const tickSeconds = computed(() => state.value?.tick_seconds ?? 1 / 60);

const capabilities = computed(() => state.value?.can.join() ?? "");
export const can = (wanted: Capability) => capabilities.value.split(",").includes(wanted);

/** The past tick that is shown; null for the present. */
export const cursor = signal<number | null>(null);
/** Whether the cursor moves on by itself. */
const replaying = signal(false);
const replaySpeed = signal(1);
const advancing = computed(() => state.value?.paused === false && !state.value.ending);

export const playing = computed(() => (cursor.value === null ? advancing.value : replaying.value));
/** A game keeps its own pace, so there the speed is that of replaying alone. */
const setsPace = computed(() => state.value?.source === "scene");
export const speed = computed(() => (setsPace.value ? state.value?.speed : replaySpeed.value) ?? 1);

const pulse = signal(0);
/** Says that the present has changed, even if no step was made. */
export const refresh = () => void pulse.value++;

const present = computed(() => [runId.value, lastTick.value, pulse.value].join());
const moment = computed(() =>
  cursor.value === null ? present.value : [runId.value, cursor.value].join(),
);

/** The `tick` of a request, for a plan that must be run again whenever the moment changes. */
export function shownTick(): number | null {
  void moment.value;
  return cursor.value;
}

/** For a plan that must be run again whenever the run goes on. */
export const followPresent = () => void present.value;

let commandsSent = 0;

function accept(fresh: State): void {
  batch(() => {
    if (fresh.run !== runId.value) {
      replaying.value = false;
      cursor.value = fresh.source === "recording" ? fresh.first_tick : null;
    }
    if (JSON.stringify(fresh) !== JSON.stringify(state.value)) state.value = fresh;
    link.value = "open";
  });
}

/** Makes a request whose answer is the state. */
export async function command(path: "control" | "drafts", body: unknown): Promise<void> {
  commandsSent++;
  const fresh = await post<State>(path, body);
  commandsSent++;
  accept(fresh);
  refresh();
}

export const control = (change: Control) => command("control", change).catch(report);

export function seek(tick: number): void {
  if (!can("rewind")) return;
  // What is kept moves on with the run, and would leave the cursor behind.
  if (can("control") && advancing.value && cursor.value === null) void control({ paused: true });
  const clamped = Math.max(firstTick.value, Math.min(Math.round(tick), lastTick.value));
  const isPresent = clamped === lastTick.value && state.value?.source !== "recording";
  batch(() => {
    replaying.value = false;
    cursor.value = isPresent ? null : clamped;
  });
}

export const goLive = () => seek(Infinity);

export function togglePlay(): void {
  if (cursor.value === null) {
    if (can("control")) void control({ paused: advancing.value });
    return;
  }
  if (cursor.value >= lastTick.value) cursor.value = firstTick.value;
  replaying.value = !replaying.value;
}

export function step(ticks: number): void {
  if (cursor.value !== null || ticks < 0) seek((cursor.value ?? lastTick.value) + ticks);
  else if (can("control")) void control({ step: ticks });
}

export function setSpeed(wanted: number): void {
  if (setsPace.value) void control({ speed: wanted });
  else replaySpeed.value = wanted;
}

async function followState(): Promise<never> {
  for (;;) {
    const before = commandsSent;
    try {
      const fresh = await get<State>("state");
      // An answer that crossed a command may be older than that command's own.
      if (commandsSent === before) accept(fresh);
    } catch (error) {
      report(error);
    }
    await sleep(link.value === "open" && !document.hidden ? 200 : 1000);
  }
}

/** Moves the shown moment on, 30 times a second while the page can be seen. */
async function beat(): Promise<never> {
  for (let owed = 0, last = performance.now(); ;) {
    await Promise.all([sleep(28), new Promise(requestAnimationFrame)]);
    const seconds = Math.min(performance.now() - last, 250) / 1000;
    last = performance.now();
    if (cursor.value === null) {
      if (advancing.value) refresh();
    } else if (replaying.value) {
      owed += (seconds * speed.value) / tickSeconds.value;
      const next = cursor.value + Math.floor(owed);
      owed %= 1;
      if (next < lastTick.value) cursor.value = next;
      else goLive();
    }
  }
}

export function connect(): void {
  const readAddress = () => {
    if (takeToken(location.hash)) history.replaceState(null, "", location.pathname);
  };
  readAddress();
  addEventListener("hashchange", readAddress);
  void followState();
  void beat();
}
