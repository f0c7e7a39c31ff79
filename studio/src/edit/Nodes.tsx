import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Trash2 } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { isMap } from "yaml";

import { scene } from "../model/stage";
import { Button, Empty, Field } from "../ui/controls";
import type { Draft } from "./draft";
import { Fields } from "./Fields";
import { nodeKinds, templateOf } from "./vocabulary";
import { addChild, holdsNodes, moveItem, outlineOf, removeItem, type Item } from "./yaml/outline";
import { pieceOf, type Splice } from "./yaml/splice";

type Target = [parent: Item, index: number];
type Side = "before" | "inside" | "after";

const placeOf = (item: Item) => item.parent?.children.indexOf(item) ?? 0;

function targetAt(item: Item | undefined, side: Side): Target | undefined {
  if (!item) return undefined;
  if (side === "inside") return [item, item.children.length];
  return item.parent && [item.parent, placeOf(item) + Number(side === "after")];
}

const moves = [
  { key: "ArrowUp", label: "Move up", icon: ArrowUp },
  { key: "ArrowDown", label: "Move down", icon: ArrowDown },
  { key: "ArrowLeft", label: "Move out", icon: ArrowLeft },
  { key: "ArrowRight", label: "Move into the node above", icon: ArrowRight },
];

function targetOfKey(item: Item, key: string): Target | undefined {
  const sibling = (way: number) => item.parent?.children[placeOf(item) + way];
  if (key === "ArrowUp") return targetAt(sibling(-1), "before");
  if (key === "ArrowDown") return targetAt(sibling(1), "after");
  if (key === "ArrowLeft") return targetAt(item.parent, "after");
  return key === "ArrowRight" ? targetAt(sibling(-1), "inside") : undefined;
}

/** The id that an item has once it is at the target. */
function idAfterMove(item: Item, [parent, index]: Target): string {
  const path = [...parent.id.split(".").map(Number), index];
  const depth = item.id.split(".").length - 1;
  const isBehind = `${path.join(".")}.`.startsWith(`${item.parent?.id}.`);
  return path
    .map((at, level) => at - Number(isBehind && level === depth && at > placeOf(item)))
    .join(".");
}

function sideOf(event: DragEvent, item: Item): Side {
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
  const share = (event.y - top) / height;
  if (item.nest && (item.role !== "node" ? item.role !== "state" : share > 0.25 && share < 0.75))
    return "inside";
  return share < 0.5 ? "before" : "after";
}

function NodeNames({ items }: { items: Item[] }) {
  const behaviours = items.filter(({ role }) => role === "behaviour").map(({ label }) => label);
  const actions = scene.value?.actions.map(({ name }) => name) ?? [];
  return (
    <datalist id="node-names">
      {[...new Set([...actions, ...behaviours, ...nodeKinds.keys()])].map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}

export function Nodes({ draft }: { draft: Draft }) {
  const text = draft.text.value;
  const items = useMemo(() => outlineOf(text, draft.yaml.value.contents), [text]);
  const tree = useRef<HTMLUListElement>(null);
  const dragged = useRef<Item>();
  const [drop, setDrop] = useState("");

  // The chosen node is the one at the text's cursor.
  const cursor = draft.editor.value.selection.main.head;
  const chosen = items.findLast(({ from, to }) => from <= cursor && cursor <= to) ?? items[0];
  useEffect(() => {
    tree.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [chosen?.id]);
  if (!chosen) {
    return (
      <Empty title="This file has no behaviours">
        <p>Its values are under Numbers, and in the text below.</p>
      </Empty>
    );
  }

  const choose = (item: Item | undefined) => item && draft.select(item.from);
  const change = (splices: Splice[], next: string | undefined) => {
    if (splices.length === 0) return;
    draft.change(splices);
    choose(outlineOf(draft.text.value, draft.yaml.value.contents).find(({ id }) => id === next));
  };
  const splicesOf = (item: Item | undefined, target: Target | undefined) =>
    item && target ? moveItem(text, item, ...target) : [];
  const move = (item: Item | undefined, target: Target | undefined) =>
    item && target && change(splicesOf(item, target), idAfterMove(item, target));
  const remove = () => change(removeItem(text, chosen), items[items.indexOf(chosen) - 1]?.id);
  const add = (typed: string) => {
    const name = typed.trim();
    const target = targetAt(chosen, chosen.nest ? "inside" : "after");
    if (!name || !target) return;
    const isState = isMap(target[0].nest);
    if (!isState && !holdsNodes(target[0])) return;
    const piece = pieceOf(isState ? `${name}: {update: {wait: 1s}}` : templateOf(name), isState);
    change(addChild(text, ...target, piece), `${target[0].id}.${target[1]}`);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const at = items.indexOf(chosen);
    if (event.key === "Delete") remove();
    else if (!event.key.startsWith("Arrow")) return;
    else if (event.altKey) move(chosen, targetOfKey(chosen, event.key));
    else if (event.key === "ArrowLeft") choose(chosen.parent);
    else choose(items[at + (event.key === "ArrowUp" ? -1 : 1)]);
    event.preventDefault();
  };
  const dropEvents = (item: Item) => ({
    onDragStart: () => (dragged.current = item),
    onDragEnd: () => setDrop(""),
    onDragOver(event: DragEvent) {
      const side = sideOf(event, item);
      const fits = splicesOf(dragged.current, targetAt(item, side)).length > 0;
      if (fits) event.preventDefault();
      setDrop(fits ? `${item.id} ${side}` : "");
    },
    onDrop(event: DragEvent) {
      event.preventDefault();
      setDrop("");
      move(dragged.current, targetAt(item, sideOf(event, item)));
    },
  });

  return (
    <div class="nodes">
      <ul
        ref={tree}
        class="scroll outline"
        role="tree"
        aria-label="Nodes"
        aria-activedescendant={`node-${chosen.id}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {items.map((item) => (
          <li
            key={item.id}
            id={`node-${item.id}`}
            role="treeitem"
            class={`${item.role} ${drop.startsWith(`${item.id} `) ? drop.split(" ")[1] : ""}`}
            style={{ "--depth": item.id.split(".").length - 1 }}
            aria-level={item.id.split(".").length}
            aria-selected={item === chosen}
            draggable={item.role === "node" || item.role === "state"}
            onClick={() => choose(item)}
            {...dropEvents(item)}
          >
            <b>{item.label}</b> <span>{item.role === "node" ? item.detail : item.role}</span>
          </li>
        ))}
      </ul>
      <div class="scroll inspector">
        <div class="line" role="toolbar" aria-label="Node">
          {moves.map(({ key, ...look }) => (
            <Button
              key={key}
              bare
              {...look}
              disabled={splicesOf(chosen, targetOfKey(chosen, key)).length === 0}
              onClick={() => move(chosen, targetOfKey(chosen, key))}
            />
          ))}
          <span class="grow" />
          <Button label="Delete" icon={Trash2} onClick={remove} />
        </div>
        <Field
          label="Add a node"
          placeholder={`Add a node ${chosen.nest ? "inside" : "after"} it…`}
          list="node-names"
          value=""
          onCommit={add}
        />
        <NodeNames items={items} />
        <Fields key={chosen.id} draft={draft} item={chosen} />
      </div>
    </div>
  );
}
