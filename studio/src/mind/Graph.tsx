import { FoldVertical, LocateFixed, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Mind, MindNode } from "../api/insight";
import { ask, askedNode } from "../model/agent";
import { graphHeight } from "../model/preferences";
import { nodeBreakpoints } from "../time/breakpoints";
import { Button } from "../ui/controls";
import { drag } from "../ui/drag";
import { clamp } from "../ui/format";
import { cardWidth, cardsOf, edgeTo, heightOf, place, type Card, type PlacedCard } from "./layout";
import { StandingIcon, standingText } from "./standing";

/** A brain with more nodes than this starts with its idle branches folded. */
const mostUnfolded = 60;

/** `behaviour 'escape'` as its kind and its name. */
function NodeTitle({ node: { title, kind } }: { node: MindNode }) {
  const [, lead, name] = /^(\w+) '(.*)'$/.exec(title) ?? [];
  if (name === undefined || lead === "if")
    return <span class={`grow ${kind === "action" ? "deed" : ""}`}>{title}</span>;
  return (
    <span class="grow">
      <small>{lead}</small> <b>{name}</b>
    </span>
  );
}

interface CardProps {
  card: PlacedCard;
  mind: Mind;
  /** The node that Tab leads to. */
  entry: number | undefined;
  onFold: () => void;
}

function CardView({ card, mind, entry, onFold }: CardProps) {
  const rows = card.rows.flatMap((id) => mind.nodes[id] ?? []);
  return (
    <div
      class={`card ${rows[0]?.is ?? ""}`}
      style={{ left: card.left, top: card.top, width: cardWidth }}
    >
      {rows.map((node) => (
        <button
          key={node.node}
          role="treeitem"
          class={node.is}
          data-node={node.node}
          tabIndex={node.node === entry ? 0 : -1}
          aria-selected={node.node === askedNode.value}
          aria-expanded={card.inside > 0 ? !card.isFolded : undefined}
          title={`${node.title}: ${standingText(node.is)}`}
          onClick={() => ask(node.node)}
        >
          <StandingIcon is={node.is} />
          <NodeTitle node={node} />
          {nodeBreakpoints.value.has(`${mind.brain}/${node.node}`) && (
            <i class="stop" role="img" aria-label="breakpoint" />
          )}
        </button>
      ))}
      {card.inside > 0 && (
        <button
          class={`fold ${card.isFolded ? "folded" : ""}`}
          tabIndex={-1}
          aria-label={card.isFolded ? `Unfold ${card.inside} nodes` : "Fold"}
          onClick={onFold}
        >
          {card.isFolded ? `+${card.inside}` : "−"}
        </button>
      )}
    </div>
  );
}

function pan(start: PointerEvent) {
  const view = start.currentTarget as HTMLElement;
  if ((start.target as Element).closest("button") || start.target === view) return;
  const [left, top] = [view.scrollLeft + start.x, view.scrollTop + start.y];
  drag(start, (now) => view.scrollTo(left - now.x, top - now.y));
}

/** The node that an arrow key leads to. */
function neighbour(cards: PlacedCard[], node: number, key: string): number | undefined {
  const card = cards.find(({ rows }) => rows.includes(node));
  if (key === "ArrowLeft") return card?.parent?.rows.at(-1);
  if (key === "ArrowRight") return cards.find(({ parent }) => parent === card)?.rows[0];
  const column = cards.filter(({ left }) => left === card?.left).flatMap(({ rows }) => rows);
  return column[column.indexOf(node) + (key === "ArrowUp" ? -1 : 1)];
}

export function Graph({ mind }: { mind: Mind }) {
  const view = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);
  const [foldsIdle, setFoldsIdle] = useState(mind.nodes.length > mostUnfolded);
  const [tracks, setTracks] = useState(true);
  const [byHand, setByHand] = useState<Record<number, boolean | undefined>>({});

  const runs = (card: Card) => mind.nodes[card.rows[0] ?? 0]?.is === "running";
  const shape = mind.nodes.map(({ parent, kind }) => `${parent}${kind}`).join();
  const running = mind.nodes.map(({ is }) => Number(is === "running")).join("");
  const tops = useMemo(() => cardsOf(mind.nodes), [shape]);
  const { cards, width, height } = useMemo(() => {
    const isIdle = (card: Card) => foldsIdle && card !== tops[0] && !runs(card);
    return place(tops, (card) => byHand[card.rows[0] ?? 0] ?? isIdle(card), runs);
  }, [tops, byHand, foldsIdle && running]);

  const fold = (card: PlacedCard) => setByHand({ ...byHand, [card.rows[0] ?? 0]: !card.isFolded });
  const [leaf] = cards.filter(runs).sort((a, b) => b.left - a.left);
  useEffect(() => {
    if (!tracks || !leaf || !view.current) return;
    const { clientWidth, clientHeight } = view.current;
    view.current.scrollTo(
      (leaf.left + cardWidth + 40) * zoom - clientWidth,
      (leaf.top + heightOf(leaf) / 2) * zoom - clientHeight / 2,
    );
  }, [tracks, zoom, leaf?.left, leaf?.top]);

  const onKeyDown = (event: KeyboardEvent) => {
    const node = Number((event.target as HTMLElement).dataset.node);
    if (!event.key.startsWith("Arrow") || Number.isNaN(node)) return;
    event.preventDefault();
    const card = cards.find(({ rows }) => rows.includes(node));
    if (card?.isFolded && event.key === "ArrowRight") return fold(card);
    const next = neighbour(cards, node, event.key);
    view.current?.querySelector<HTMLElement>(`[data-node="${next}"]`)?.focus();
  };
  const zoomBy = (factor: number) => setZoom(clamp(zoom * factor, 0.2, 1.6));
  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 400));
  };
  const edges = (active: boolean) =>
    cards
      .map((card) => (card.parent && runs(card) === active ? edgeTo(card, card.parent) : ""))
      .join("");

  return (
    <div class="graph" style={{ height: graphHeight.value }}>
      <div ref={view} class="scroll" onPointerDown={pan} onKeyDown={onKeyDown} onWheel={onWheel}>
        <div class="sheet" role="tree" aria-label="Behaviours" style={{ width, height, zoom }}>
          <svg width={width} height={height} aria-hidden="true">
            <path d={edges(false)} />
            <path d={edges(true)} class="running" />
          </svg>
          {cards.map((card) => (
            <CardView
              key={card.rows[0]}
              card={card}
              mind={mind}
              entry={(leaf ?? cards[0])?.rows.at(-1)}
              onFold={() => fold(card)}
            />
          ))}
        </div>
      </div>
      <div class="floating tools" role="toolbar" aria-label="Graph">
        <Button
          bare
          label="Keep the running node in view"
          icon={LocateFixed}
          pressed={tracks}
          onClick={() => setTracks(!tracks)}
        />
        <Button
          bare
          label="Fold idle branches"
          icon={FoldVertical}
          pressed={foldsIdle}
          onClick={() => {
            setFoldsIdle(!foldsIdle);
            setByHand({});
          }}
        />
        <Button bare label="Smaller" icon={ZoomOut} onClick={() => zoomBy(0.8)} />
        <Button bare label="Larger" icon={ZoomIn} onClick={() => zoomBy(1.25)} />
      </div>
    </div>
  );
}
