// What commands would cost, and whether they would be refused.

import { computed } from "@preact/signals";

import type { Argument, Receipt } from "../api/types";
import { pulled } from "../model/pull";
import { lastTick } from "../model/run";
import { scene, values } from "../model/stage";
import { figure } from "../ui/format";
import { pointedFigure, pointedPlace } from "../world/pointer";
import { aimedParameter, held, heldArguments, kindParameter, order } from "./tool";

export const balance = computed(() => {
  const purse = scene.value?.purse;
  const spelt = purse ? values.value?.globals[purse] : undefined;
  return spelt === undefined ? undefined : Number(spelt);
});

const pointedIndex = computed(() => pointedFigure.value?.index);

/** Of the command in hand, with whatever the pointer is on. */
export const preview = pulled(80, () => {
  const [command, aimed] = [held.value, aimedParameter.value];
  if (!command) return null;
  void [lastTick.value, balance.value];
  const given = { ...heldArguments.value };
  if (aimed)
    given[aimed.name] =
      (aimed.type === "point" ? pointedPlace.value : pointedIndex.value) ?? undefined;
  const lacks = command.parameters.some(
    ({ name, optional }) => !optional && given[name] === undefined,
  );
  return lacks ? null : () => order(command, given, true);
});

/** By kind, for a command that takes one. */
export const kindPrices = pulled(1000, () => {
  const [command, parameter] = [held.value, kindParameter.value];
  if (!command || !parameter) return null;
  const given: Record<string, Argument | undefined> = { ...heldArguments.value };
  const [width, depth] = scene.value?.size ?? [0, 0];
  for (const { name, type } of command.parameters) {
    if (type === "point") given[name] ??= [width / 2, depth / 2];
  }
  const priceOf = async (kind: string) =>
    [kind, (await order(command, { ...given, [parameter.name]: kind }, true)).price] as const;
  return async () => new Map(await Promise.all(parameter.kinds.map(priceOf)));
});

export function describePrice({ price }: Receipt): string {
  if (price === 0) return "";
  return price > 0 ? `Costs ${figure(price)}` : `Brings ${figure(-price)}`;
}
