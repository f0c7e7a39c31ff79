// The selected agent.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { get } from "../api/client";
import type { Figure } from "../api/frame";
import type { AgentReport, Explanation } from "../api/insight";
import type { History } from "../api/types";
import { pulled } from "./pull";
import { control, followPresent, runId, shownTick, state } from "./run";
import { scene, stage, values } from "./stage";

/** As it was when it was chosen. */
export const selected = signal<Figure | null>(null);
export const following = signal(false);
/** The node that "why not" is asked of; null for "why". */
export const askedNode = signal<number | null>(null);
export const detailTab = signal("Why");

/** As it is at the shown moment, if it exists then. */
export const subject = computed(() =>
  selected.value ? stage.value?.frame.same(selected.value) : undefined,
);
export const subjectIndex = computed(() => subject.value?.index);

export function select(figure: Figure | null): void {
  batch(() => {
    if (figure?.kind !== selected.value?.kind) askedNode.value = null;
    if (!figure) following.value = false;
    selected.value = figure;
  });
  void control({ watch: figure?.index ?? null });
}

export function ask(node: number | null): void {
  askedNode.value = node;
  detailTab.value = "Why";
}

const selectedIndex = computed(() => selected.value?.index);

/** Like `pulled`, but an answer is dropped as soon as another agent is selected. */
function pulledOfAgent<T>(spacing: number, plan: () => (() => Promise<T>) | null) {
  const latest = pulled(spacing, () => {
    const [agent, request] = [selectedIndex.value, plan()];
    return request && (async () => ({ agent, answer: await request() }));
  });
  return computed(() =>
    latest.value?.agent === selectedIndex.value ? latest.value?.answer : undefined,
  );
}

export const agentReport = pulledOfAgent(250, () => {
  const query = { agent: subjectIndex.value, tick: shownTick() };
  return query.agent === undefined ? null : () => get<AgentReport>("agent", query);
});

export const mind = computed(() => agentReport.value?.mind);

/** A node that runs has no "why not". */
const idleAskedNode = computed(() => {
  const node = askedNode.value === null ? undefined : mind.value?.nodes[askedNode.value];
  return node && node.is !== "running" ? node.node : null;
});

export const explanation = pulledOfAgent(400, () => {
  const query = { agent: subjectIndex.value, tick: shownTick(), not: idleAskedNode.value };
  if (query.agent === undefined) return null;
  return async () => ({ ...(await get<Explanation>("why", query)), not: query.not });
});

const chosenPlots = signal<string[] | null>(null);
const firstMetric = computed(() => Object.keys(values.value?.metrics ?? {})[0]);

/** Until the user chooses, the scene's first metric. */
export const plots = computed(
  () => chosenPlots.value ?? (firstMetric.value ? [`metric:${firstMetric.value}`] : []),
);

export function togglePlot(name: string): void {
  const others = plots.value.filter((other) => other !== name);
  chosenPlots.value = others.length < plots.value.length ? others : [...others, name];
}

/** The server works a long history out in several goes. */
const unfinished = signal(0);

export const history = pulledOfAgent(700, () => {
  followPresent();
  void unfinished.value;
  const query = { agent: selectedIndex.value, series: plots.value };
  return async () => {
    const answer = await get<History>("history", query);
    if (!answer.complete) unfinished.value++;
    return answer;
  };
});

// After a restart, indices belong to other agents.
effect(() => {
  void runId.value;
  selected.value = null;
});

// After an edit, numbers belong to other nodes.
computed(() => scene.value?.revision).subscribe(() => (askedNode.value = null));

/** The index of an agent that is to be selected as soon as a frame has it. */
export const awaited = signal<number | null>(null);

effect(() => {
  const figure = awaited.value === null ? undefined : stage.value?.frame.at(awaited.value);
  if (!figure) return;
  awaited.value = null;
  untracked(() => select(figure));
});

const stoppedAt = computed(() => (state.value?.stop ? state.value.tick : null));

effect(() => {
  if (stoppedAt.value !== null) awaited.value = state.peek()?.stop?.agent ?? null;
});
