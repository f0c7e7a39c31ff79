// The scene's command that the player has in hand, and its arguments.

import { computed, effect, signal } from "@preact/signals";

import { post } from "../api/client";
import type { Argument, Command, Parameter, Point, Receipt } from "../api/types";
import { awaited, subject } from "../model/agent";
import { report, tell } from "../model/notices";
import { sideTab } from "../model/preferences";

import { goLive, refresh } from "../model/run";
import { kindOf, scene } from "../model/stage";
import { figure, sentence, words } from "../ui/format";

type Arguments = Record<string, Argument | undefined>;

export const heldName = signal<string | null>(null);
export const held = computed(() =>
  scene.value?.commands.find(({ name }) => name === heldName.value),
);

/** What the player has set, by command. */
const settings = signal<Record<string, Arguments | undefined>>({});

effect(() => {
  if (sideTab.value !== "Play") heldName.value = null;
});

export function setArgument(command: Command, name: string, value: Argument | undefined): void {
  const own = { ...settings.value[command.name], [name]: value };
  settings.value = { ...settings.value, [command.name]: own };
}

const suitableSubject = (parameter: Parameter) => {
  const kind = subject.value && kindOf(subject.value);
  return kind && parameter.kinds.includes(kind.name) ? subject.value?.index : undefined;
};

function firstValue(parameter: Parameter): Argument | undefined {
  if (parameter.type === "agent") return suitableSubject(parameter);
  if (parameter.type === "point" || parameter.optional) return undefined;
  if (parameter.default !== null) return parameter.default;
  if (parameter.type === "kind") return parameter.kinds[0];
  return parameter.type === "bool" ? false : (parameter.min ?? 0);
}

/** As text, so that readers are not woken while an agent merely moves. */
const heldArgumentsText = computed(() => JSON.stringify(held.value ? argumentsOf(held.value) : {}));
export const heldArguments = computed(() => JSON.parse(heldArgumentsText.value) as Arguments);

export function argumentsOf(command: Command): Arguments {
  const set = settings.value[command.name] ?? {};
  return Object.fromEntries(
    command.parameters.map((parameter) => [
      parameter.name,
      set[parameter.name] ?? firstValue(parameter),
    ]),
  );
}

/** What a click on the map gives: a place, or the agent of a command that takes nothing else. */
export const aimedParameter = computed(() => {
  const parameters = held.value?.parameters ?? [];
  const isOpen = ({ name, type }: Parameter) => type === "point" && !heldArguments.value[name];
  const isOnlyAgent = parameters.length === 1 && parameters[0]?.type === "agent";
  return isOnlyAgent ? parameters[0] : parameters.find(isOpen);
});

export const aim = computed(() => aimedParameter.value?.type);

/** The kinds that a click can choose; null for all. */
export const wantedKinds = computed(
  () => held.value?.parameters.find(({ type }) => type === "agent")?.kinds ?? null,
);

export const kindParameter = computed(() =>
  held.value?.parameters.find(({ type }) => type === "kind"),
);

export const placedKind = computed(() => {
  const name = kindParameter.value && heldArguments.value[kindParameter.value.name];
  return scene.value?.kinds.find((kind) => kind.name === name);
});

export function cycleKind(way: number): void {
  if (!held.value || !kindParameter.value) return;
  const { name, kinds } = kindParameter.value;
  const at = kinds.indexOf(placedKind.value?.name ?? "") + way;
  setArgument(held.value, name, kinds.at(at % kinds.length));
}

export const order = (command: Command, given: Arguments, preview: boolean) =>
  post<Receipt>("order", { command: command.name, arguments: given, preview });

export async function carryOut(command: Command, given: Arguments): Promise<void> {
  goLive();
  try {
    const { refusal, reason, price, agent } = await order(command, given, false);
    refresh();
    if (refusal) return tell(sentence(reason), false);
    const money = price > 0 ? `paid ${figure(price)}` : `got ${figure(-price)} back`;
    tell(`${words(command.name)}: ${price === 0 ? "done" : money}`);
    const takesKind = command.parameters.some(({ type }) => type === "kind");
    // Someone who was spawned by hand is there to be watched.
    if (command.deed === "spawn" && !takesKind) awaited.value = agent;
  } catch (error) {
    report(error);
  }
}

/** Takes what was clicked on the map, and gives the command once it has all its places. */
export async function give(clicked: Point | number): Promise<void> {
  const [command, parameter] = [held.value, aimedParameter.value];
  if (!command || !parameter) return;
  const places = command.parameters.filter(({ type }) => type === "point");
  if (parameter.type === "point" && parameter !== places.at(-1))
    return setArgument(command, parameter.name, clicked);
  const given = { ...heldArguments.value, [parameter.name]: clicked };
  for (const { name } of places) setArgument(command, name, undefined);
  await carryOut(command, given);
}
