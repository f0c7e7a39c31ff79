// Lays a brain out from left to right. A node and its only child share a card, so that conditions
// and decorators stand on what they govern.

import { hierarchy, tree } from "d3-hierarchy";

import type { BrainNode } from "../api/insight";

export const cardWidth = 168;
export const rowHeight = 22;
const columnGap = 30;
const cardGap = 8;
const margin = 14;

/** These belong to other panels. */
const undrawn = new Set(["consideration", "transition", "motive", "advertises", "action_set"]);

export interface Card {
  rows: number[];
  children: Card[];
  /** How many nodes lie behind it, folded or not. */
  inside: number;
  isFolded: boolean;
}

export interface PlacedCard extends Card {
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
    const inside = inner.reduce((sum, card) => sum + card.rows.length + card.inside, 0);
    return { rows, children: inner, inside, isFolded: false };
  };
  // The root behaviour comes last, after faculties of which only some run nodes.
  const root = tops.pop();
  const others = tops.filter((top) => children[top]?.length);
  return (root === undefined ? [] : [root, ...others]).map(cardAt);
}

export function place(tops: Card[], isFolded: (card: Card) => boolean) {
  const root = hierarchy<Card>({ rows: [], children: tops, inside: 0, isFolded: false }, (card) =>
    card.rows.length > 0 && isFolded(card) ? [] : card.children,
  );
  const laid = tree<Card>()
    .nodeSize([1, cardWidth + columnGap])
    .separation((a, b) => {
      const gap = a.parent === b.parent && a.depth > 1 ? cardGap : cardGap * 2;
      return (heightOf(a.data) + heightOf(b.data)) / 2 + gap;
    })(root);

  const placed = new Map<unknown, PlacedCard>();
  laid.eachBefore((node) => {
    if (node.depth === 0) return;
    placed.set(node, {
      ...node.data,
      isFolded: !node.children && node.data.inside > 0,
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
