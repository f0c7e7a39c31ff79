// A brain file's behaviours as a tree of the YAML that they are written in.

import { isMap, isScalar, isSeq, type Pair } from "yaml";

import { nodeKinds, sideFields } from "../vocabulary";
import * as yaml from "./splice";
import { child, keyOf, pairOf, pairsOf, type Collection, type Piece, type Splice } from "./splice";

export interface Item {
  /** Its places among its siblings, from the top: `0.2.1`. */
  id: string;
  label: string;
  detail: string;
  role: "behaviour" | "expert" | "state" | "phase" | "node";
  node: unknown;
  /** Where it begins and ends in the text. */
  from: number;
  to: number;
  parent?: Item;
  children: Item[];
  /** The list or the map that it is an item of, if it can be taken out of one. */
  slot?: { list: Collection; index: number };
  /** What holds its children: a list, or a pair whose value is one node or none. */
  nest?: Collection | Pair;
}

const phases = ["enter", "update", "exit"];

/** The field that says which node a map is. */
function headOf(map: unknown): Pair | undefined {
  const pairs = pairsOf(map);
  const isControl = (pair: Pair) => (nodeKinds.get(keyOf(pair))?.children ?? "none") !== "none";
  const own = pairs.filter((pair) => !sideFields.has(keyOf(pair)));
  const cooldown = pairOf(map, "do") && pairOf(map, "cooldown");
  return (
    own.find(isControl) ?? own.find((pair) => nodeKinds.has(keyOf(pair))) ?? own[0] ?? cooldown
  );
}

class Outliner {
  constructor(private readonly text: string) {}

  private item(role: Item["role"], label: string, node: unknown, whole: unknown = node): Item {
    const [from, to] = [yaml.startOf(whole), yaml.endOf(this.text, whole)];
    return { id: "", label, detail: "", role, node, from, to, children: [] };
  }

  private brief(node: unknown): string {
    return isScalar(node) ? (node.source ?? "") : yaml.flowOf(this.text, node);
  }

  private fill(item: Item, nest: Pair | Collection | undefined): Item {
    const held = nest && "key" in nest ? nest.value : nest;
    item.nest = isSeq(held) ? held : nest;
    if (isSeq(held)) {
      item.children = held.items.map((node, index) => ({
        ...this.node(node),
        slot: { list: held, index },
      }));
    } else if (!yaml.isBlank(held)) {
      item.children = [this.node(held)];
    }
    return item;
  }

  entries(map: unknown, make: (pair: Pair) => Item): Item[] {
    if (!isMap(map)) return [];
    return map.items.map((pair, index) => ({ ...make(pair), slot: { list: map, index } }));
  }

  /** A behaviour or an expert, whose nodes may stand under `do`. */
  named(role: Item["role"], pair: Pair): Item {
    const isWrapped = role === "expert" || pairOf(pair.value, "parameters");
    const body = isWrapped ? pairOf(pair.value, "do") : undefined;
    return this.fill(this.item(role, keyOf(pair), body && pair.value, pair), body ?? pair);
  }

  private state(pair: Pair): Item {
    const state = this.item("state", keyOf(pair), pair.value, pair);
    state.children = this.entries(pair.value, (part) =>
      this.fill(this.item("phase", keyOf(part), undefined, part), part),
    ).filter(({ label }) => phases.includes(label));
    return state;
  }

  private node(node: unknown): Item {
    if (isSeq(node)) return this.fill(this.item("node", "sequence", node), node);
    if (!isMap(node)) return this.item("node", this.brief(node), node);
    const head = headOf(node);
    const name = head ? keyOf(head) : pairOf(node, "<<") ? "like" : "do";
    const item = this.item("node", name, node);
    const takesChildren = (nodeKinds.get(name)?.children ?? "none") !== "none";
    const body =
      pairOf(node, "do") ?? (takesChildren ? (pairOf(head?.value, "do") ?? head) : undefined);
    const label = child(node, "name");
    item.detail = [
      head !== body && this.brief(head?.value),
      name === "like" && this.brief(child(node, "<<")),
      isScalar(label) && `“${this.brief(label)}”`,
      ...["if", "weight", "rank"].map(
        (field) => pairOf(node, field) && `${field} ${this.brief(child(node, field))}`,
      ),
    ]
      .filter(Boolean)
      .join(" · ");
    if (name !== "states" || !isMap(head?.value)) return this.fill(item, body);
    item.children = this.entries(head.value, (pair) => this.state(pair));
    item.nest = head.value;
    return item;
  }
}

/** Every item, parents first. */
export function outlineOf(text: string, root: unknown): Item[] {
  const outliner = new Outliner(text);
  const all: Item[] = [];
  const list = (items: Item[], parent?: Item) =>
    items.forEach((item, at) => {
      Object.assign(item, { parent, id: parent ? `${parent.id}.${at}` : `${at}` });
      all.push(item);
      list(item.children, item);
    });
  list([
    ...outliner.entries(child(root, "behaviors"), (pair) => outliner.named("behaviour", pair)),
    ...outliner.entries(child(root, "experts"), (pair) => outliner.named("expert", pair)),
  ]);
  return all;
}

/** Makes the piece the child at `index`. A lone child gets a list around it. */
export function addChild(text: string, parent: Item, index: number, piece: Piece): Splice[] {
  const { nest } = parent;
  if (!nest) return [];
  if (!("key" in nest)) return yaml.insert(text, nest, index, piece);
  const { value } = nest;
  if (isMap(value) && !value.flow) {
    const from = yaml.startOf(value);
    const newLine = `\n${" ".repeat(from - text.lastIndexOf("\n", from) - 1)}`;
    const to = `${text}\n`.indexOf("\n", yaml.endOf(text, value));
    const items = [`- ${text.slice(from, to).replace(/\n(?!\n)/g, "\n  ")}`];
    items.splice(index, 0, piece.block.replace(/\n(?!\n)/g, newLine));
    return [{ from, to, insert: items.join(newLine) }];
  }
  const items = yaml.isBlank(value) ? [] : [yaml.liftAlone(text, value)];
  items.splice(index, 0, piece);
  return [
    ...items.flatMap((item) => yaml.keepComments(text, yaml.startOf(nest), item)),
    yaml.setValue(text, nest, `[${items.map(({ flow }) => flow).join(", ")}]`),
  ];
}

export const holdsNodes = ({ nest }: Item) => nest !== undefined && !isMap(nest);

export function removeItem(text: string, { slot, parent, node }: Item): Splice[] {
  if (slot) return [yaml.remove(text, slot.list, slot.index)];
  return parent ? [yaml.replace(text, node, "[]")] : [];
}

const contains = (outer: Item, inner: Item | undefined): boolean =>
  inner !== undefined && (inner === outer || contains(outer, inner.parent));

/** No splices if it cannot go there, or is there already. `index` counts the item itself. */
export function moveItem(text: string, item: Item, parent: Item, index: number): Splice[] {
  const { slot } = item;
  const fits =
    item.role === "node" ? holdsNodes(parent) : item.role === "state" && isMap(parent.nest);
  if (!fits || contains(item, parent) || index < 0 || index > parent.children.length) return [];
  const at = parent.children.indexOf(item);
  if (at >= 0 && (index === at || index === at + 1)) return [];
  const piece = slot ? yaml.lift(text, slot.list, slot.index) : yaml.liftAlone(text, item.node);
  const removal = removeItem(text, item);
  if (!parent.nest || !("key" in parent.nest) || !contains(parent, item))
    return [...removal, ...addChild(text, parent, index, piece)];

  // The parent's lone child is written anew, so the item must have left it first.
  const rest = yaml.applied(text, removal);
  const fresh = outlineOf(rest, yaml.parse(rest).contents).find(({ id }) => id === parent.id);
  if (!fresh) return [];
  return [yaml.difference(text, yaml.applied(rest, addChild(rest, fresh, index, piece)))];
}
