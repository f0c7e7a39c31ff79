// Lays a brain out from left to right. A node and its only child share a card, so that conditions
// and decorators stand on what they govern.

import { hierarchy, tree, type HierarchyPointNode } from "d3-hierarchy";

import type { BrainNode } from "../api/insight";

export const cardWidth = 160;
export const rowHeight = 22;
const columnGap = 34;
const cardGap = 6;
const margin = 14;

/** These belong to other panels. */
const undrawn = new Set([
  "consideration",
  "transition",
  "motive",
  "advertises",
  "action_set",
  "sensor",
  "actuator",
]);

export interface Card {
  rows: number[];
  children: Card[];
  /** How many of the rows stay when it is folded. */
  head: number;
  /** How many nodes folding hides. */
  inside: number;
}

export interface PlacedCard extends Card {
  isFolded: boolean;
  left: number;
  top: number;
  parent: PlacedCard | undefined;
}

export const heightOf = (card: Card) => card.rows.length * rowHeight + 2;

export function cardsOf(nodes: BrainNode[]): Card[] {
  const children = nodes.map((): number[] => []);
  const tops: number[] = [];
  for (const { node, parent, kind } of nodes) {
    if (!undrawn.has(kind)) (parent === null ? tops : children[parent])?.push(node);
  }
  const cardAt = (first: number): Card => {
    const rows = [first];
    let next = children[first] ?? [];
    while (next.length === 1 && next[0] !== undefined) {
      rows.push(next[0]);
      next = children[next[0]] ?? [];
    }
    const inner = next.map(cardAt);
    const head = nodes[first]?.title.endsWith("'") ? 1 : Math.min(rows.length, 2);
    const inside = inner.reduce((sum, card) => sum + card.head + card.inside, rows.length - head);
    return { rows, children: inner, head, inside };
  };
  // The root behaviour comes last, after faculties of which only some run nodes.
  const root = tops.pop();
  const others = tops.filter((top) => children[top]?.length);
  return (root === undefined ? [] : [root, ...others]).map(cardAt);
}

type Shown = Omit<PlacedCard, "left" | "top" | "parent">;

/** Where only one branch is open, it runs along a straight line, which is easier to follow. */
function straighten(node: HierarchyPointNode<Shown>, isLit: (card: Card) => boolean): void {
  const open = node.children?.filter(({ children }) => children) ?? [];
  const next = open[0] ?? node.children?.find(({ data }) => isLit(data));
  if (!next || open.length > 1) return;
  const shift = node.x - next.x;
  for (const inner of node.descendants().slice(1)) inner.x += shift;
  straighten(next, isLit);
}

export function place(
  tops: Card[],
  folds: (card: Card) => boolean,
  isLit: (card: Card) => boolean,
) {
  const show = (card: Card): Shown =>
    card.inside > 0 && folds(card)
      ? { ...card, rows: card.rows.slice(0, card.head), children: [], isFolded: true }
      : { ...card, isFolded: false };
  const root = hierarchy(show({ rows: [], children: tops, head: 0, inside: 0 }), (card) =>
    card.children.map(show),
  );
  const laid = tree<Shown>()
    .nodeSize([1, cardWidth + columnGap])
    .separation((a, b) => {
      const gap = a.parent === b.parent && a.depth > 1 ? cardGap : cardGap * 2;
      return (heightOf(a.data) + heightOf(b.data)) / 2 + gap;
    })(root);
  if (laid.descendants().some(({ data }) => data.isFolded)) straighten(laid, isLit);

  const placed = new Map<unknown, PlacedCard>();
  laid.eachBefore((node) => {
    if (node.depth === 0) return;
    placed.set(node, {
      ...node.data,
      left: node.y - cardWidth - columnGap + margin,
      top: node.x - heightOf(node.data) / 2,
      parent: placed.get(node.parent),
    });
  });
  const cards = [...placed.values()];
  const highest = cards.reduce((least, card) => Math.min(least, card.top), Infinity);
  let [width, height] = [0, 0];
  for (const card of cards) {
    card.top += margin - highest;
    width = Math.max(width, card.left + cardWidth + margin * 2);
    height = Math.max(height, card.top + heightOf(card) + margin);
  }
  return { cards, width, height };
}

export function edgeTo(card: PlacedCard, parent: PlacedCard): string {
  const [fromX, fromY] = [parent.left + cardWidth, parent.top + heightOf(parent) - rowHeight / 2];
  const [toX, toY] = [card.left, card.top + rowHeight / 2 + 1];
  const middle = (fromX + toX) / 2;
  return `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}
