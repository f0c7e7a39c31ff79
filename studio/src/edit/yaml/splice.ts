// Edits of a YAML text as splices, which leave every other character as it was.

import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  type CST,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

export type Collection = YAMLMap | YAMLSeq;

export const parse = (text: string) =>
  parseDocument(text, { keepSourceTokens: true, uniqueKeys: false });

export const keyOf = ({ key }: Pair) => (isScalar(key) ? (key.source ?? String(key.value)) : "");

export const pairOf = (map: unknown, name: string): Pair | undefined =>
  isMap(map) ? map.items.find((pair) => keyOf(pair) === name) : undefined;

export const child = (map: unknown, name: string): unknown => pairOf(map, name)?.value;
export const pairsOf = (map: unknown): Pair[] => (isMap(map) ? map.items : []);
export const isBlank = (node: unknown) => node == null || (isScalar(node) && node.source === "");

export function startOf(node: unknown): number {
  if (isPair(node)) return startOf(node.key);
  return isNode(node) ? (node.range?.[0] ?? 0) : 0;
}

/** Just past its last character, before any comment or line end. */
export function endOf(text: string, node: unknown): number {
  if (isPair(node)) {
    if (!isBlank(node.value)) return endOf(text, node.value);
    const end = endOf(text, node.key);
    return end + (/^ *:/.exec(text.slice(end, end + 40))?.[0].length ?? 0);
  }
  if (isCollection(node) && !node.flow) return endOf(text, node.items.at(-1));
  let end = isNode(node) ? (node.range?.[1] ?? 0) : 0;
  while (end > startOf(node) && /\s/.test(text.charAt(end - 1))) end--;
  return end;
}

export const sourceOf = (text: string, node: unknown) =>
  text.slice(startOf(node), endOf(text, node));

const lineStart = (text: string, at: number) => (at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0);
const columnOf = (text: string, at: number) => at - lineStart(text, at);

export function replace(text: string, node: unknown, insert: string): Splice {
  return { from: startOf(node), to: endOf(text, node), insert };
}

/** Gives a pair a value, whether it had one or not. */
export function setValue(text: string, pair: Pair, value: string): Splice {
  if (!isBlank(pair.value)) return replace(text, pair.value, value);
  const at = endOf(text, pair);
  return { from: at, to: at, insert: `${text.charAt(at - 1) === ":" ? "" : ":"} ${value}` };
}

/** The text as a scalar, in quotes if YAML needs them anywhere. */
export function scalarText(value: string, inFlow: boolean): string {
  const { contents, errors } = parse(inFlow ? `[${value}]` : `- ${value}`);
  const [only] = isSeq(contents) ? contents.items : [];
  const isPlain = errors.length === 0 && isScalar(only) && only.source === value;
  return isPlain && !(inFlow && value.includes("?")) ? value : JSON.stringify(value);
}

/** Where an item lies. In a block, that is with its dash and the comments above and beside it. */
function extentOf(text: string, list: Collection, index: number): [from: number, to: number] {
  const item = list.items[index];
  const tokens = (list.srcToken as CST.FlowCollection | undefined)?.items[index]?.start ?? [];
  const lead = tokens.find(({ type }) => ["seq-item-ind", "anchor", "tag"].includes(type));
  let from = lead?.offset ?? startOf(item);
  const end = Math.max(endOf(text, item), from);
  if (list.flow) return [from, end];
  const indent = " ".repeat(columnOf(text, from));
  while (lineStart(text, from) > 0 && text.startsWith(indent, lineStart(text, from))) {
    const above = lineStart(text, lineStart(text, from) - 1);
    if (!text.startsWith(`${indent}#`, above)) break;
    from = above + indent.length;
  }
  const lineEnd = text.indexOf("\n", end);
  return [from, lineEnd < 0 ? text.length : lineEnd];
}

export function remove(text: string, list: Collection, index: number): Splice {
  const [from, to] = extentOf(text, list, index);
  if (index + 1 < list.items.length)
    return { from, to: extentOf(text, list, index + 1)[0], insert: "" };
  if (index > 0) return { from: extentOf(text, list, index - 1)[1], to, insert: "" };
  return { from, to, insert: list.flow ? "" : isSeq(list) ? "[]" : "{}" };
}

/** An item on its way into a collection. */
export interface Piece {
  /** Its lines in a block, without indentation, and with the dash of a list's item. */
  block: string;
  flow: string;
  /** What `flow` has no room for. */
  comments: string[];
}

/** Of one line in flow style: a node, or `key: value`. */
export const pieceOf = (flow: string, isEntry = false): Piece => ({
  block: isEntry ? flow : `- ${flow}`,
  flow,
  comments: [],
});

/** The node, or the pair, on one line. */
export function flowOf(text: string, node: unknown): string {
  if (isPair(node)) return `${sourceOf(text, node.key)}: ${flowOf(text, node.value)}`;
  if (isBlank(node)) return "";
  const anchor = (isScalar(node) || isCollection(node)) && node.anchor ? `&${node.anchor} ` : "";
  if (isCollection(node)) {
    const items = node.items.map((item) => flowOf(text, item)).join(", ");
    return anchor + (isSeq(node) ? `[${items}]` : `{${items}}`);
  }
  if (!isScalar(node) || node.type?.startsWith("QUOTE")) return anchor + sourceOf(text, node);
  return anchor + scalarText((node.source ?? "").trim(), true);
}

const dedented = (lines: string, by: number) =>
  lines.replace(new RegExp(`\n {0,${by}}`, "g"), "\n");

function commentsIn(source: string): string[] {
  const document = parse(source);
  const comments: (string | null | undefined)[] = [document.commentBefore];
  visit(document, { Node: (_, node) => void comments.push(node.commentBefore, node.comment) });
  return [...comments, document.comment].flatMap((comment) => comment?.split("\n") ?? []);
}

/** Of a node that is no item of a list. */
export function liftAlone(text: string, node: unknown): Piece {
  const flow = flowOf(text, node);
  const source = sourceOf(text, node);
  const isBlock = isCollection(node) && !node.flow;
  const lines = isBlock ? dedented(source, columnOf(text, startOf(node))) : source;
  const block = `- ${lines.replace(/\n(?!\n)/g, "\n  ")}`;
  return { block: isScalar(node) ? `- ${flow}` : block, flow, comments: commentsIn(lines) };
}

export function lift(text: string, list: Collection, index: number): Piece {
  const flow = flowOf(text, list.items[index]);
  if (list.flow) return pieceOf(flow, isMap(list));
  const [from, to] = extentOf(text, list, index);
  const block = dedented(text.slice(from, to), columnOf(text, from));
  return { block, flow, comments: commentsIn(block) };
}

/** Comments that lost their place go above the line at `at`. */
export function keepComments(text: string, at: number, { comments }: Piece): Splice[] {
  const from = lineStart(text, at);
  const indent = /^ */.exec(text.slice(from, at))?.[0] ?? "";
  const insert = comments.map((comment) => `${indent}#${comment}\n`).join("");
  return insert ? [{ from, to: from, insert }] : [];
}

export function insert(text: string, list: Collection, index: number, piece: Piece): Splice[] {
  const count = list.items.length;
  const first = count > 0 ? extentOf(text, list, 0)[0] : startOf(list) + 1;
  const separator = list.flow ? ", " : `\n${" ".repeat(columnOf(text, first))}`;
  const body = list.flow ? piece.flow : piece.block.replace(/\n(?!\n)/g, separator);
  const [at, added] =
    index < count
      ? [extentOf(text, list, index)[0], body + separator]
      : count > 0
        ? [extentOf(text, list, count - 1)[1], separator + body]
        : [first, body];
  const comments = list.flow ? keepComments(text, startOf(list), piece) : [];
  return [...comments, { from: at, to: at, insert: added }];
}

/** `[a: b]` holds a map that has no braces of its own, and so no room for another field. */
const isBare = (text: string, map: YAMLMap) => map.flow && text.charAt(startOf(map)) !== "{";

export function setField(text: string, map: YAMLMap, name: string, value: string): Splice[] {
  const pair = pairOf(map, name);
  if (pair) return [setValue(text, pair, value)];
  const entry = `${name}: ${value}`;
  if (isBare(text, map)) return [replace(text, map, `{${sourceOf(text, map)}, ${entry}}`)];
  return insert(text, map, map.items.length, pieceOf(entry, true));
}

export function applied(text: string, splices: Splice[]): string {
  return [...splices]
    .sort((a, b) => a.from - b.from || a.to - b.to)
    .reduceRight(
      (rest, { from, to, insert }) => rest.slice(0, from) + insert + rest.slice(to),
      text,
    );
}

/** One splice that turns a text into another. */
export function difference(old: string, fresh: string): Splice {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-tail - 1) === fresh.at(-tail - 1)) tail++;
  return { from: head, to: old.length - tail, insert: fresh.slice(head, fresh.length - tail) };
}
