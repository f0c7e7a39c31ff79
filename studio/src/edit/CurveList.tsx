import { Spline } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";

import { shareOf } from "../mind/Scores";
import { mind } from "../model/agent";
import { Empty } from "../ui/controls";
import { arrows, drag } from "../ui/drag";
import { clamp } from "../ui/format";
import * as curves from "./curves";
import type { Curve, XY } from "./curves";
import type { Draft } from "./draft";
import { responsesOf, writeCurve, type Response } from "./yaml/responses";

const [width, height, margin] = [160, 84, 8];
const samples = Array.from({ length: 81 }, (_, at) => at / 80);
const toPixels = ([x, y]: XY): XY => [clamp(x) * width, (1 - clamp(y)) * height];

/** Where the selected agent stands on this curve, if it has it. */
function presentShare(draft: Draft, response: Response): number | undefined {
  const { nodes = [], keys = [] } = mind.value ?? {};
  if (response.motive) {
    const [from, to] = response.range.map(Number);
    const input = Number(keys.find(({ text }) => text === response.title)?.value);
    const share = shareOf({ text: "", node: 0, output: null, input, from, to });
    return Number.isNaN(share) ? undefined : share;
  }
  const factor = nodes
    .flatMap(({ now }) => now.flatMap(({ scores }) => scores ?? []))
    .sort((a, b) => Number(b.chosen) - Number(a.chosen))
    .flatMap(({ factors }) => factors)
    .find(({ node, curve }) => {
      const where = nodes[node]?.where;
      return curve && where?.file === draft.path && draft.offsetOf(where) === response.from;
    });
  return factor && shareOf(factor);
}

interface Props {
  draft: Draft;
  response: Response;
  index: number;
}

function Present({ draft, response }: Omit<Props, "index">) {
  const share = presentShare(draft, response);
  if (share === undefined) return null;
  const [x, y] = toPixels([share, curves.valueAt(response.curve, share)]);
  return (
    <g class="now">
      <path d={`M${x} ${height}V${y}`} />
      <circle cx={x} cy={y} r={3} />
    </g>
  );
}

function CurveEditor({ draft, response, index }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const { curve, title, owner, range } = response;
  const isFixed = [...curve.numbers, ...curve.points.flat()].some(Number.isNaN);

  // A drag outlives the text that this was drawn from.
  const edit = (change: (old: Curve) => Curve, continues = false) => {
    const latest = responsesOf(draft.yaml.value)[index];
    const splices = latest ? writeCurve(draft.text.value, latest, change(latest.curve)) : [];
    draft.change(splices, continues);
    return splices.length > 0;
  };
  const placeOf = ({ x, y }: MouseEvent): XY => {
    const point = new DOMPoint(x, y).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [point.x / width, 1 - point.y / height];
  };
  const grab = (start: PointerEvent, handle: number) => {
    let begun = false;
    drag(start, (now) => {
      begun = edit((old) => curves.withHandleAt(old, handle, placeOf(now)), begun) || begun;
    });
  };
  const removePoint = (handle: number) => {
    if (curve.points.length > 2)
      edit((old) => ({ ...old, points: old.points.filter((_, at) => at !== handle) }));
  };
  const addPoint = (event: MouseEvent) => {
    if (curve.name !== "points" || event.target instanceof SVGCircleElement) return;
    const point = placeOf(event).map((share) => curves.rounded(clamp(share))) as XY;
    edit((old) => ({ ...old, points: [...old.points, point].sort((a, b) => a[0] - b[0]) }));
  };
  const pressKey = (event: KeyboardEvent, handle: number, [x, y]: XY) => {
    const way = arrows[event.key];
    if (event.key === "Delete") removePoint(handle);
    if (!way) return;
    event.preventDefault();
    edit((old) => curves.withHandleAt(old, handle, [x + way[0] * 0.02, y - way[1] * 0.02]));
  };

  const corners = [...samples.map((x): XY => [x, curves.valueAt(curve, x)]), ...curve.points];
  const line = isFixed
    ? ""
    : corners
        .sort((a, b) => a[0] - b[0])
        .map(toPixels)
        .join(" ");
  return (
    <figure class="factor" aria-label={`Curve of ${title}`}>
      <figcaption title={`${title} (${owner})`} onClick={() => draft.select(response.from)}>
        <b>{title}</b> <small>{owner}</small>
      </figcaption>
      <svg
        ref={svg}
        class="curve"
        viewBox={`${-margin} ${-margin} ${width + margin * 2} ${height + margin * 2}`}
        onDblClick={addPoint}
      >
        <rect width={width} height={height} />
        {isFixed ? (
          <text x={width / 2} y={height / 2}>
            Depends on an expression
          </text>
        ) : (
          <>
            <polygon points={`0,${height} ${line} ${width},${height}`} />
            <polyline points={line} />
            <Present draft={draft} response={response} />
            {curves.handlesOf(curve).map(({ name, at }, handle) => (
              <circle
                key={handle}
                class="handle"
                cx={toPixels(at)[0]}
                cy={toPixels(at)[1]}
                r={5}
                tabindex={0}
                role="slider"
                aria-label={name}
                aria-valuetext={at.map(curves.rounded).join(", ")}
                onPointerDown={(start) => grab(start, handle)}
                onDblClick={() => removePoint(handle)}
                onKeyDown={(event) => pressKey(event, handle, at)}
              />
            ))}
          </>
        )}
      </svg>
      <p class="line">
        <span class="quiet">{range[0]}</span>
        <select
          aria-label="Kind of curve"
          value={curve.name}
          onChange={({ currentTarget: { value } }) => edit((old) => curves.converted(old, value))}
        >
          {curves.curveNames.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span class="quiet">{range[1]}</span>
      </p>
    </figure>
  );
}

export function CurveList({ draft }: { draft: Draft }) {
  const responses = useMemo(() => responsesOf(draft.yaml.value), [draft.yaml.value]);
  if (responses.length === 0) {
    return (
      <Empty icon={Spline} title="This file has no curves">
        <p>Motives have them, and so do the considerations of a utility node.</p>
      </Empty>
    );
  }
  return (
    <div class="scroll page">
      <div class="tiles">
        {responses.map((response, index) => (
          <CurveEditor key={index} draft={draft} response={response} index={index} />
        ))}
      </div>
      <p class="note">Drag a handle. On a curve of points, a double click adds or removes one.</p>
    </div>
  );
}
