// The response curves of docs/utility.md, with the handles by which each is dragged.

import { clamp } from "../ui/format";

export type XY = [x: number, y: number];

interface Handle {
  name: string;
  /** Where it stands, given the curve's two parameters. */
  at: (a: number, b: number) => XY;
  /** The parameters that put it at a place. */
  moved: (to: XY, a: number, b: number) => [a: number, b: number];
}

interface Family {
  /** Names and defaults, in the order in which they may be given. */
  parameters: [name: string, fallback: number][];
  value: (x: number, a: number, b: number) => number;
  handles: Handle[];
}

const inner = (share: number) => clamp(share, 0.02, 0.98);
const awayFromZero = (gap: number) => (gap < 0 ? Math.min(gap, -0.02) : Math.max(gap, 0.02));
/** The logistic function reaches 0.9 here. */
const shoulder = Math.log(9);
/** A bell has fallen to a half at so many widths from its centre. */
const halfWay = Math.sqrt(2 * Math.LN2);
const sigmoid: Family["parameters"] = [
  ["steepness", 10],
  ["midpoint", 0.5],
];

export const families: Record<string, Family | undefined> = {
  linear: {
    parameters: [
      ["slope", 1],
      ["offset", 0],
    ],
    value: (x, slope, offset) => slope * x + offset,
    handles: [
      {
        name: "start",
        at: (_, offset) => [0, offset],
        moved: ([, y], slope, offset) => [slope + offset - y, y],
      },
      {
        name: "end",
        at: (slope, offset) => [1, slope + offset],
        moved: ([, y], _, offset) => [y - offset, offset],
      },
    ],
  },
  power: {
    parameters: [["exponent", 2]],
    value: (x, exponent) => x ** exponent,
    handles: [
      {
        name: "exponent",
        at: (exponent) => [0.5, 0.5 ** exponent],
        moved: ([, y]) => [-Math.log2(inner(y)), 0],
      },
    ],
  },
  logistic: {
    parameters: sigmoid,
    value: (x, steepness, midpoint) => 1 / (1 + Math.exp(-steepness * (x - midpoint))),
    handles: [
      {
        name: "midpoint",
        at: (_, midpoint) => [midpoint, 0.5],
        moved: ([x], steepness) => [steepness, x],
      },
      {
        name: "steepness",
        at: (steepness, midpoint) => [midpoint + shoulder / steepness, 0.9],
        moved: ([x], _, midpoint) => [shoulder / awayFromZero(x - midpoint), midpoint],
      },
    ],
  },
  logit: {
    parameters: sigmoid,
    value: (x, steepness, midpoint) => midpoint + Math.log(x / (1 - x)) / steepness,
    handles: [
      {
        name: "midpoint",
        at: (_, midpoint) => [0.5, midpoint],
        moved: ([, y], steepness) => [steepness, y],
      },
      {
        name: "steepness",
        at: (steepness, midpoint) => [0.9, midpoint + shoulder / steepness],
        moved: ([, y], _, midpoint) => [shoulder / awayFromZero(y - midpoint), midpoint],
      },
    ],
  },
  bell: {
    parameters: [
      ["center", 0.5],
      ["width", 0.15],
    ],
    value: (x, center, width) => Math.exp(-((x - center) ** 2) / (2 * width ** 2)),
    handles: [
      { name: "centre", at: (center) => [center, 1], moved: ([x], _, width) => [x, width] },
      {
        name: "width",
        at: (center, width) => [center + (center > 0.6 ? -width : width) * halfWay, 0.5],
        moved: ([x], center) => [center, Math.abs(awayFromZero(x - center)) / halfWay],
      },
    ],
  },
};

export const curveNames = [...Object.keys(families), "points"];

export interface Curve {
  name: string;
  /** A family's parameters. One that is an expression is NaN. */
  numbers: number[];
  points: XY[];
}

export function valueAt({ name, numbers: [a = 0, b = 0], points }: Curve, x: number): number {
  const family = families[name];
  if (family) return clamp(family.value(x, a, b) || 0);
  const after = points.findIndex(([at]) => at > x);
  const [from, to] = after < 0 ? [points.at(-1)] : [points[after - 1], points[after]];
  if (!from || !to) return clamp((from ?? to)?.[1] ?? 0);
  return clamp(from[1] + ((to[1] - from[1]) * (x - from[0])) / (to[0] - from[0]));
}

export function handlesOf({ name, numbers: [a = 0, b = 0], points }: Curve) {
  const handles = families[name]?.handles.map((handle) => ({ ...handle, at: handle.at(a, b) }));
  return handles ?? points.map((at, index) => ({ name: `point ${index + 1}`, at }));
}

export const rounded = (value: number) => Math.round(value * 100) / 100;

export function withHandleAt(curve: Curve, index: number, [x, y]: XY): Curve {
  const [a = 0, b = 0] = curve.numbers;
  const handle = families[curve.name]?.handles[index];
  if (handle) {
    const moved = handle.moved([clamp(x), clamp(y)], a, b);
    const numbers = curve.numbers.map((old, at) =>
      moved[at] === old ? old : rounded(moved[at] ?? 0),
    );
    return { ...curve, numbers };
  }
  const [least = 0, most = 1] = [curve.points[index - 1]?.[0], curve.points[index + 1]?.[0]];
  const point: XY = [clamp(rounded(x), least, most), clamp(rounded(y))];
  return { ...curve, points: curve.points.map((old, at) => (at === index ? point : old)) };
}

/** Points keep the shape that the curve had; a family starts from its defaults. */
export function converted(curve: Curve, name: string): Curve {
  const numbers = families[name]?.parameters.map(([, fallback]) => fallback) ?? [];
  const points = [0, 0.25, 0.5, 0.75, 1].map((x): XY => [x, rounded(valueAt(curve, x))]);
  return { name, numbers, points: name === "points" ? points : [] };
}
