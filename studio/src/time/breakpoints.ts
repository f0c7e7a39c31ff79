import { computed } from "@preact/signals";

import { get } from "../api/client";
import type { AgentReport, BrainNode, Mind } from "../api/insight";
import type { Breakpoint } from "../api/types";
import { selected } from "../model/agent";
import { tell } from "../model/notices";
import { pacer } from "../model/pull";
import { control, state } from "../model/run";
import { kindOf, scene, stage } from "../model/stage";

const listText = computed(() => JSON.stringify(state.value?.breakpoints ?? []));
export const breakpoints = computed(() => JSON.parse(listText.value) as Breakpoint[]);

const keyOf = ({ brain, node }: Breakpoint) => `${brain}/${node}`;

/** As `brain/node`. */
export const nodeBreakpoints = computed(() => new Set(breakpoints.value.map(keyOf)));

/** The server knows nodes by number, which an edit changes. This finds one again. */
interface Identity {
  title: string;
  /** The titles from the top down to it. */
  lineage: string;
  /** Its place among the nodes of that lineage. */
  twin: number;
}

let identities = new Map<string, Identity>();

function identitiesOf(nodes: BrainNode[]): Identity[] {
  const all: Identity[] = [];
  const counts = new Map<string, number>();
  for (const { parent, title } of nodes) {
    const lineage = `${parent === null ? "" : all[parent]?.lineage}\n${title}`;
    const twin = counts.get(lineage) ?? 0;
    counts.set(lineage, twin + 1);
    all.push({ title, lineage, twin });
  }
  return all;
}

export function describe(breakpoint: Breakpoint): string {
  const { when, brain, node } = breakpoint;
  return when || (identities.get(keyOf(breakpoint))?.title ?? `node ${node} of ${brain}`);
}

const send = (list: Breakpoint[]) =>
  control({ breakpoints: list.map((one) => ({ ...one, error: undefined })) });

/** Puts `fresh` in place of `old`. Without one of them, it adds or removes. */
export function replaceBreakpoint(old: Breakpoint | undefined, fresh?: Breakpoint): void {
  const list = old
    ? breakpoints.value.map((one) => (one === old ? fresh : one))
    : [...breakpoints.value, fresh];
  void send(list.filter((one) => one !== undefined));
}

export function toggleNodeBreakpoint({ brain, nodes }: Mind, node: number): void {
  const fresh = { brain, node, agent: selected.value?.index };
  const old = breakpoints.value.find((one) => keyOf(one) === keyOf(fresh));
  const identity = identitiesOf(nodes)[node];
  if (identity) identities.set(keyOf(fresh), identity);
  replaceBreakpoint(old, old ? undefined : fresh);
}

/** Where a node is now: in the same lineage, or else the only one of its title. -1 if it is gone. */
async function numberNow(brain: string | undefined, sought: Identity): Promise<number | undefined> {
  const figures = [selected.value ?? [], stage.value?.frame.figures ?? []].flat();
  const agent = figures.find((figure) => kindOf(figure)?.brain === brain)?.index;
  const mind = agent === undefined ? undefined : (await get<AgentReport>("agent", { agent })).mind;
  if (!mind) return undefined;
  const all = identitiesOf(mind.nodes);
  const same = all.findIndex(
    ({ lineage, twin }) => lineage === sought.lineage && twin === sought.twin,
  );
  const namesakes = all.flatMap(({ title }, node) => (title === sought.title ? node : []));
  return same < 0 && namesakes.length === 1 ? namesakes[0] : same;
}

async function followNodes(): Promise<void> {
  const before = breakpoints.value;
  const moved: Breakpoint[] = [];
  const known = new Map<string, Identity>();
  for (const old of before) {
    const identity = identities.get(keyOf(old));
    const node = identity && (await numberNow(old.brain, identity));
    if (node === -1) {
      tell(`The breakpoint on ${describe(old)} is removed, as that node is gone`);
      continue;
    }
    const fresh = node === undefined ? old : { ...old, node };
    if (identity) known.set(keyOf(fresh), identity);
    moved.push(fresh);
  }
  if (breakpoints.value !== before || moved.map(keyOf).join() === before.map(keyOf).join()) return;
  identities = known;
  await send(moved);
}

const revision = computed(() => scene.value?.revision);
const pace = pacer(0);
revision.subscribe(() => pace(followNodes));
