// The considerations and motives of a brain file, and writing their curves back.

import { isAlias, isMap, isScalar, isSeq, visit, type Document, type Pair } from "yaml";

import { families, type Curve, type XY } from "../curves";
import * as yaml from "./splice";
import { child, keyOf, pairOf, pairsOf, type Splice } from "./splice";

export interface Response {
  title: string;
  /** For a motive. */
  motive?: Pair;
  owner: string;
  node: unknown;
  /** The value of `curve`, where an alias leads. */
  written: unknown;
  from: number;
  range: [from: string, to: string];
  curve: Curve;
}

const textOf = (node: unknown) => (isScalar(node) ? (node.source ?? "") : undefined);
const numberOf = (node: unknown) => (isScalar(node) && node.source ? Number(node.source) : NaN);
const itemsOf = (node: unknown): unknown[] => (isSeq(node) ? node.items : [node]);

/** The scalars that a family's parameters are given by, if they are. */
function parameterNodes(name: string, given: unknown): unknown[] {
  return (families[name]?.parameters ?? []).map(([parameter], at) =>
    isMap(given) ? child(given, parameter) : at === 0 ? given : undefined,
  );
}

function readCurve(written: unknown): Curve {
  const [entry] = pairsOf(written);
  const name = entry ? keyOf(entry) : (textOf(written) ?? "linear");
  const numbers = parameterNodes(name, entry?.value).map((node, at) =>
    yaml.isBlank(node) ? (families[name]?.parameters[at]?.[1] ?? 0) : numberOf(node),
  );
  const rows = name === "points" && isSeq(entry?.value) ? entry.value.items : [];
  const points = rows.map((row): XY => [numberOf(itemsOf(row)[0]), numberOf(itemsOf(row)[1])]);
  return { name, numbers, points };
}

export function responsesOf(document: Document): Response[] {
  const found: Response[] = [];
  const add = (title: string, owner: string, node: unknown, motive?: Pair) => {
    const given = child(node, "curve");
    const written = isAlias(given) ? given.resolve(document) : given;
    const [from, to] = itemsOf(child(node, "range")).map(textOf);
    const usual = motive ? [textOf(child(node, "max")) ?? "100", "0"] : ["0", "1"];
    found.push({
      ...{ title, owner, node, motive, written },
      from: yaml.startOf(motive ?? node),
      range: (from && to ? [from, to] : usual) as Response["range"],
      curve: readCurve(written),
    });
  };
  for (const motive of pairsOf(child(document.contents, "motives"))) {
    if (!isAlias(motive.value)) add(keyOf(motive), "motive", motive.value, motive);
  }
  visit(document, {
    Map(_, option) {
      const considerations = child(option, "considerations");
      if (yaml.isBlank(considerations)) return;
      const names = ["name", "use", "do"].map((field) => textOf(child(option, field)));
      const owner = names.find(Boolean) ?? (option.items[0] ? keyOf(option.items[0]) : "");
      for (const node of itemsOf(considerations)) {
        const title = textOf(child(node, "name")) ?? textOf(child(node, "input")) ?? textOf(node);
        if (title) add(title, owner, node);
      }
    },
  });
  return found;
}

const spellPoint = ([x, y]: XY) => `[${x}, ${y}]`;

function spell({ name, numbers, points }: Curve): string {
  const parameters = families[name]?.parameters;
  if (!parameters) return `{points: [${points.map(spellPoint).join(", ")}]}`;
  if (parameters.length === 1) return `{${name}: ${numbers[0]}}`;
  return `{${name}: {${parameters.map(([field], at) => `${field}: ${numbers[at]}`).join(", ")}}}`;
}

/** Touches only the numbers and points that differ; null if the curve must be written anew. */
function adjust(text: string, { written, curve: old }: Response, curve: Curve): Splice[] | null {
  const given = child(written, curve.name);
  if (old.name !== curve.name || given === undefined) return null;
  if (isSeq(given) && curve.name === "points") {
    const differs = (a: XY[], b: XY[]) => a.findIndex((point, at) => `${point}` !== `${b[at]}`);
    const grown = curve.points.length - old.points.length;
    if (grown < 0) return [yaml.remove(text, given, differs(old.points, curve.points))];
    const at = differs(curve.points, old.points);
    const point = curve.points[at];
    if (!point) return [];
    if (grown > 0) return yaml.insert(text, given, at, yaml.pieceOf(spellPoint(point)));
    return [yaml.replace(text, given.items[at], spellPoint(point))];
  }
  const nodes = parameterNodes(curve.name, given);
  const changed = curve.numbers.flatMap((value, at) => (value === old.numbers[at] ? [] : [at]));
  if (changed.some((at) => yaml.isBlank(nodes[at]))) return null;
  return changed.map((at) => yaml.replace(text, nodes[at], `${curve.numbers[at]}`));
}

export function writeCurve(text: string, response: Response, curve: Curve): Splice[] {
  const { node, written, motive } = response;
  const adjusted = adjust(text, response, curve);
  if (adjusted) return adjusted;
  if (pairOf(node, "curve") && !yaml.isBlank(written))
    return [yaml.replace(text, written, spell(curve))];
  if (isMap(node)) return yaml.setField(text, node, "curve", spell(curve));
  if (motive) return [yaml.setValue(text, motive, `{curve: ${spell(curve)}}`)];
  return [yaml.replace(text, node, `{input: ${yaml.flowOf(text, node)}, curve: ${spell(curve)}}`)];
}
