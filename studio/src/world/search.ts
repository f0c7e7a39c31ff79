// Finding agents by kind, action or state.

import { computed, signal } from "@preact/signals";

import { get } from "../api/client";
import type { Figure } from "../api/frame";
import { pulled } from "../model/pull";
import { shownTick } from "../model/run";
import { scene } from "../model/stage";

export const searchText = signal("");

type Test = (figure: Figure) => boolean;

/** For words that are all kinds, actions or numbers; anything else is an expression. */
const testOfWords = computed((): Test | null => {
  const text = searchText.value.trim();
  const tests: Test[] = [];
  for (const word of text.split(/\s+/)) {
    const kind = scene.value?.kinds.findIndex(({ name }) => name === word) ?? -1;
    const action = scene.value?.actions.findIndex(({ name }) => name === word) ?? -1;
    if (kind >= 0 || action >= 0) {
      const isKind = kind >= 0 && (tests.length === 0 || action < 0);
      tests.push((figure) => (isKind ? figure.kind === kind : figure.action === action));
    } else if (/^\d+$/.test(word)) {
      tests.push((figure) => figure.index === Number(word));
    } else {
      return null;
    }
  }
  return (figure) => tests.every((test) => test(figure));
});

const isExpression = computed(() => searchText.value.trim() !== "" && !testOfWords.value);

const found = pulled(600, () => {
  if (!isExpression.value) return null;
  const query = { where: searchText.value, tick: shownTick() };
  return () => get<{ agents?: number[]; error?: string }>("find", query);
});

export const searchError = computed(() => (isExpression.value ? found.value?.error : undefined));

/** Null while nothing is sought. */
export const matches = computed((): Test | null => {
  if (!isExpression.value) return testOfWords.value;
  if (!found.value?.agents) return null;
  const indices = new Set(found.value.agents);
  return (figure) => indices.has(figure.index);
});
