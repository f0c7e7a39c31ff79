// Edits of brain files, without a browser.

import { expect, test } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";

import { converted, curveNames, handlesOf, valueAt, withHandleAt } from "../src/edit/curves";
import { numbersOf, respell } from "../src/edit/yaml/numbers";
import { addChild, moveItem, outlineOf, removeItem, type Item } from "../src/edit/yaml/outline";
import { responsesOf, writeCurve } from "../src/edit/yaml/responses";
import { applied, parse, pieceOf, scalarText } from "../src/edit/yaml/splice";

const brains = readdirSync("../examples").flatMap((example) =>
  readdirSync(`../examples/${example}`)
    .filter((name) => name.endsWith(".brain.yaml"))
    .map((name) => readFileSync(`../examples/${example}/${name}`, "utf8")),
);

const outline = (text: string) => outlineOf(text, parse(text).contents);
const comments = (text: string) => (text.match(/(?<=^|\s)# .*/gm) ?? []).sort();
const labels = (items: Item[]) =>
  items.map(({ label }) => label).filter((label) => label !== "sequence");

function find(text: string, label: string): Item {
  const item = outline(text).find((one) => one.label === label);
  if (!item) throw new Error(`no ${label} in ${text}`);
  return item;
}

const sample = `behaviors:
  main:
    priority:
      # urgent
      - {if: hurt, use: heal}   # first
      - sequence:
          - eat                 # twice a day
          - wait: random(1, 2)
      - idle
  heal: [sit, drink]
  rest:
    wait: 2s
`;

test("a node moves with its comments, and the rest stays as it was", () => {
  const moved = applied(sample, moveItem(sample, find(sample, "use"), find(sample, "sequence"), 1));
  expect(moved).toBe(`behaviors:
  main:
    priority:
      - sequence:
          - eat                 # twice a day
          # urgent
          - {if: hurt, use: heal}   # first
          - wait: random(1, 2)
      - idle
  heal: [sit, drink]
  rest:
    wait: 2s
`);
});

test("a block that moves into brackets gets the quotes that it needs there", () => {
  const moved = applied(
    sample,
    moveItem(sample, find(sample, "sequence"), find(sample, "heal"), 2),
  );
  expect(moved).toContain(
    '  # twice a day\n  heal: [sit, drink, {sequence: [eat, {wait: "random(1, 2)"}]}]\n',
  );
});

test("a lone child gets a list when it gets a sibling", () => {
  const added = applied(sample, addChild(sample, find(sample, "rest"), 1, pieceOf("yawn")));
  expect(added).toContain("  rest:\n    - wait: 2s\n    - yawn\n");
});

test("deleting leaves no separator behind", () => {
  const without = (label: string) => applied(sample, removeItem(sample, find(sample, label)));
  expect(without("drink")).toBe(sample.replace(", drink", ""));
  expect(without("sit")).toBe(sample.replace("sit, ", ""));
  expect(without("idle")).toBe(sample.replace("      - idle\n", ""));
});

test("moves in the examples keep every node and every comment", () => {
  let [seed, made] = [1, 0];
  const draw = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
  for (const text of brains) {
    const items = outline(text);
    for (let round = 0; round < items.length; round++) {
      const [item, parent] = [items[draw(items.length)], items[draw(items.length)]];
      if (!item || !parent) continue;
      const index = draw(parent.children.length + 1);
      const moved = applied(text, moveItem(text, item, parent, index));
      if (moved === text) continue;
      made++;
      const what = `${item.id} to ${parent.id}.${index} gives\n${moved}`;
      expect(parse(moved).errors, what).toEqual([]);
      expect(labels(outline(moved)).sort(), what).toEqual(labels(items).sort());
      expect(comments(moved), what).toEqual(comments(text));
    }
  }
  expect(made).toBeGreaterThan(50);
});

test("every curve of the examples can be changed to any other and dragged", () => {
  let made = 0;
  for (const text of brains) {
    responsesOf(parse(text)).forEach((response, index) => {
      const name = curveNames[made++ % curveNames.length] ?? "";
      const start = name === response.curve.name ? response.curve : converted(response.curve, name);
      const curve = withHandleAt(start, 0, [0.2, 0.4]);
      const written = applied(text, writeCurve(text, response, curve));
      expect(responsesOf(parse(written))[index]?.curve, written).toEqual(curve);
      expect(comments(written)).toEqual(comments(text));
    });
  }
  expect(made).toBeGreaterThan(curveNames.length);
});

test("handles lie on their curves", () => {
  for (const name of curveNames) {
    const curve = converted({ name: "power", numbers: [3], points: [] }, name);
    for (const { at } of handlesOf(curve)) expect(valueAt(curve, at[0])).toBeCloseTo(at[1]);
  }
});

test("numbers are found inside expressions, and keep their type", () => {
  const text = 'wits: 1\nkeys: {a: 100.0, b: -2, c: "vec3(x1, 0.5, z)", d: 8s} # 7\n';
  expect(numbersOf(text, parse(text)).map(({ from, to }) => text.slice(from, to))).toEqual([
    "100.0",
    "-2",
    "0.5",
    "8",
  ]);
  expect([respell("100.0", 90), respell("2", 3), respell("0.1", 0.1 + 0.2)]).toEqual([
    "90.0",
    "3",
    "0.3",
  ]);
});

test("an expression is quoted only where YAML needs it", () => {
  expect(scalarText("min(a, b) < 2", false)).toBe("min(a, b) < 2");
  expect(scalarText("min(a, b) < 2", true)).toBe('"min(a, b) < 2"');
  expect(scalarText("!alive", false)).toBe('"!alive"');
  expect(scalarText("a ? 1 : 2", false)).toBe('"a ? 1 : 2"');
});
