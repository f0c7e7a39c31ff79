// The selected agent.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { get } from "../api/client";
import type { Figure } from "../api/frame";
import type { AgentReport, Explanation } from "../api/insight";
import type { History } from "../api/types";
import { pulled } from "./pull";
import { control, followPresent, runId, shownTick, state } from "./run";
import { stage, values } from "./stage";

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

export function selectIndex(index: number): void {
  const figure = stage.peek()?.frame.at(index);
  if (figure) select(figure);
}

export function ask(node: number | null): void {
  askedNode.value = node;
  detailTab.value = "Why";
}

export const agentReport = pulled(250, () => {
  const query = { agent: subjectIndex.value, tick: shownTick() };
  return query.agent === undefined ? null : () => get<AgentReport>("agent", query);
});

export const mind = computed(() => agentReport.value?.mind);

/** A node that runs has no "why not". */
const idleAskedNode = computed(() => {
  const node = askedNode.value === null ? undefined : mind.value?.nodes[askedNode.value];
  return node && node.is !== "running" ? node.node : null;
});

export const explanation = pulled(400, () => {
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

export const history = pulled(700, () => {
  followPresent();
  const query = { agent: selected.value?.index, series: plots.value };
  return () => get<History>("history", query);
});

// After a restart, indices belong to other agents.
effect(() => {
  void runId.value;
  selected.value = null;
});

const stoppedAgent = computed(() => state.value?.stop?.agent);
const stoppedFigure = computed(() =>
  stoppedAgent.value == null ? undefined : stage.value?.frame.at(stoppedAgent.value)?.index,
);

effect(() => {
  const index = stoppedFigure.value;
  if (index !== undefined) untracked(() => selectIndex(index));
});
