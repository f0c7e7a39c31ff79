import { computed } from "@preact/signals";

import type { BrainNode } from "../api/insight";
import type { Breakpoint } from "../api/types";
import { selected } from "../model/agent";
import { control, state } from "../model/run";

const listText = computed(() => JSON.stringify(state.value?.breakpoints ?? []));
export const breakpoints = computed(() => JSON.parse(listText.value) as Breakpoint[]);

const keyOf = ({ brain, node }: Breakpoint) => `${brain}/${node}`;

/** As `brain/node`. */
export const nodeBreakpoints = computed(() => new Set(breakpoints.value.map(keyOf)));

/** The server knows nodes only by number. */
const titles = new Map<string, string>();

export function describe(breakpoint: Breakpoint): string {
  const { when, brain, node } = breakpoint;
  return when || (titles.get(keyOf(breakpoint)) ?? `node ${node} of ${brain}`);
}

/** Puts `fresh` in place of `old`. Without one of them, it adds or removes. */
export function replaceBreakpoint(old: Breakpoint | undefined, fresh?: Breakpoint): void {
  const list = old
    ? breakpoints.value.map((one) => (one === old ? fresh : one))
    : [...breakpoints.value, fresh];
  void control({ breakpoints: list.flatMap((one) => (one ? { ...one, error: undefined } : [])) });
}

export function toggleNodeBreakpoint(brain: string, { node, title }: BrainNode): void {
  const fresh = { brain, node, agent: selected.value?.index };
  const old = breakpoints.value.find((one) => keyOf(one) === keyOf(fresh));
  titles.set(keyOf(fresh), title);
  replaceBreakpoint(old, old ? undefined : fresh);
}
