// The numbers of a file, also those inside expressions.

import { isPair, isScalar, isSeq, visit, type Document, type Pair } from "yaml";

import { endOf, keyOf, startOf } from "./splice";

export interface Tunable {
  section: string;
  label: string;
  /** The expression around it, if it does not stand alone. */
  context?: [before: string, after: string];
  from: number;
  to: number;
  spelt: string;
}

const number = /(?<![\w.#'])\d+(\.\d+)?(?=(ms|s|min)?(?![\w.']))/g;
const skipped = new Set(["wits", "curve", "color", "about", "name", "else"]);

export function numbersOf(text: string, document: Document): Tunable[] {
  const found: Tunable[] = [];
  visit(document, {
    Pair: (_, pair) => (skipped.has(keyOf(pair)) ? visit.SKIP : undefined),
    Scalar(place, node, path) {
      if (place === "key") return;
      const keys = path.filter((step): step is Pair => isPair(step)).map(keyOf);
      const list = path.at(-1);
      const index = isSeq(list) && list.items.every(isScalar) ? ` ${Number(place) + 1}` : "";
      const section = keys.slice(0, keys.length > 2 ? 2 : 1).join(" › ");
      const start = startOf(node);
      const source = text.slice(start, endOf(text, node));
      for (const { 0: digits, index: at } of source.matchAll(number)) {
        const sign = at === 1 && source.startsWith("-") ? 1 : 0;
        const [before, after] = [source.slice(0, at - sign), source.slice(at + digits.length)];
        found.push({
          section,
          label: (keys.at(-1) ?? "") + (before || after ? "" : index),
          context: before || after ? [before, after] : undefined,
          from: start + at - sign,
          to: start + at + digits.length,
          spelt: source.slice(at - sign, at + digits.length),
        });
      }
    },
  });
  return found;
}

/** A float stays one, since a key takes its type from its first value. */
export function respell(old: string, value: number): string {
  const fresh = String(Number(value.toPrecision(10)));
  return old.includes(".") && /^-?\d+$/.test(fresh) ? `${fresh}.0` : fresh;
}

/** What one step up or down changes a number by. */
export function stepOf(spelt: string): number {
  const decimals = spelt.split(".")[1]?.length;
  if (decimals === undefined) return 1;
  return Math.abs(Number(spelt)) >= 10 ? 1 : 10 ** -decimals;
}
