import { computed } from "@preact/signals";
import { X, ZoomOut } from "lucide-preact";

import type { Span } from "../api/types";
import { isPlottable } from "../mind/Memory";
import { ask, history, mind, plots, selected, togglePlot } from "../model/agent";
import { deskTab } from "../model/preferences";
import { can, cursor, firstTick, lastTick, seek, step, tickSeconds } from "../model/run";
import { nameOf, scene, values } from "../model/stage";
import { Button } from "../ui/controls";
import { arrows, drag } from "../ui/drag";
import { clock, figure, percent, roundUp } from "../ui/format";

import { Plot } from "./Plot";
import { isZoomed, range, shareOfTick, tickAtShare, zoomTime } from "./range";

const shown = computed(() => cursor.value ?? lastTick.value);

function shareAt(track: Element, event: MouseEvent): number {
  const { left, width } = track.getBoundingClientRect();
  return (event.x - left) / width;
}

const trackEvents = {
  onPointerDown(start: PointerEvent) {
    if (start.button !== 0 || (start.target as Element).closest("button")) return;
    const track = start.currentTarget as Element;
    const scrub = (event: PointerEvent) => seek(tickAtShare(shareAt(track, event)));
    scrub(start);
    drag(start, scrub);
  },
};

function Playhead() {
  const share = shareOfTick(shown.value);
  return share < 0 || share > 1 ? null : <i class="playhead" style={{ left: percent(share) }} />;
}

function pressKey(event: KeyboardEvent) {
  const ticks = (arrows[event.key]?.[0] ?? 0) * (event.shiftKey ? 1 / tickSeconds.value : 1);
  if (ticks !== 0) step(Math.round(ticks));
  else if (event.key === "Home") seek(0);
  else if (event.key === "End") seek(Infinity);
}

function Ruler() {
  const [from, to] = range.value.map((tick) => tick * tickSeconds.value) as [number, number];
  const gap = roundUp((to - from) / 8);
  const marks = [];
  for (let at = Math.ceil(from / gap); at * gap < to - gap / 3; at++) marks.push(at * gap);
  return (
    <div
      class="track ruler"
      role="slider"
      tabIndex={0}
      aria-label="Time"
      aria-disabled={!can("rewind")}
      aria-valuemin={firstTick.value}
      aria-valuemax={lastTick.value}
      aria-valuenow={shown.value}
      aria-valuetext={clock(shown.value)}
      title="Drag to rewind; the wheel zooms"
      onKeyDown={pressKey}
      onWheel={(event) => {
        event.preventDefault();
        zoomTime(Math.exp(-event.deltaY / 300), shareAt(event.currentTarget, event));
      }}
      {...trackEvents}
    >
      {marks.map((seconds) => (
        <span key={seconds} style={{ left: percent((seconds - from) / (to - from)) }}>
          {Number(seconds.toFixed(2))} s
        </span>
      ))}
      <Playhead />
    </div>
  );
}

function SpanButton({ span: { action, from, to } }: { span: Span }) {
  const [start, end] = [Math.max(shareOfTick(from), 0), Math.min(shareOfTick(to + 1), 1)];
  if (end <= start) return null;
  const color = scene.value?.actions.find(({ name }) => name === action)?.color;
  const askWhy = () => {
    seek(from);
    ask(null);
    deskTab.value = "Mind";
  };
  return (
    <button
      class="span"
      style={{ left: percent(start), width: percent(end - start), "--action": color }}
      title={`${action}, ${clock(from)} to ${clock(to)}. Click to ask why.`}
      onClick={askWhy}
    >
      {action}
    </button>
  );
}

function Actions() {
  const figure = selected.value;
  return (
    <div class="lane actions" role="group" aria-label="Actions">
      <b class="label">{figure ? nameOf(figure) : "Actions"}</b>
      <div class="track" {...trackEvents}>
        {figure ? (
          history.value?.spans.map((span) => (
            <SpanButton key={`${span.from}${span.action}`} span={span} />
          ))
        ) : (
          <span class="quiet">Select an agent to see what it has done.</span>
        )}
        <Playhead />
      </div>
    </div>
  );
}

function ShownValue({ name }: { name: string }) {
  const at = history.value?.ticks.findLastIndex((tick) => tick <= shown.value) ?? -1;
  return <b class="count">{figure(history.value?.series[name]?.[at])}</b>;
}

function PlotLane({ name }: { name: string }) {
  const title = name.slice(name.indexOf(":") + 1);
  return (
    <div class="lane" role="group" aria-label={`Plot of ${title}`}>
      <span class="label line">
        <span class="grow" title={title}>
          {title}
        </span>
        <ShownValue name={name} />
        <Button bare label={`Stop plotting ${title}`} icon={X} onClick={() => togglePlot(name)} />
      </span>
      <div class="track" {...trackEvents}>
        <Plot name={name} />
        <Playhead />
      </div>
    </div>
  );
}

/** As text, so that the open list is not made anew while values change. */
const plottable = computed(() => {
  const numeric = (entries: [string, string][]) =>
    entries.flatMap(([name, spelt]) => (isPlottable(spelt) ? `key:${name}` : []));
  const globals = values.value?.globals ?? {};
  const own = mind.value?.keys.filter(({ text }) => !(text in globals)) ?? [];
  return JSON.stringify({
    Metrics: Object.keys(values.value?.metrics ?? {}).map((name) => `metric:${name}`),
    "The agent's keys": numeric(own.map(({ text, value }) => [text, value])),
    "Global keys": numeric(Object.entries(globals)),
  });
});

function AddPlot() {
  const groups = Object.entries(JSON.parse(plottable.value) as Record<string, string[]>);
  return (
    <select
      aria-label="Add a plot"
      class="grow"
      value=""
      onChange={(event) => togglePlot(event.currentTarget.value)}
    >
      <option value="" hidden>
        Add a plot…
      </option>
      {groups.map(
        ([label, names]) =>
          names.length > 0 && (
            <optgroup key={label} label={label}>
              {names.map((name) => (
                <option key={name} value={name} disabled={plots.value.includes(name)}>
                  {name.slice(name.indexOf(":") + 1)}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}

export function Time() {
  return (
    <div class="scroll lanes">
      <div class="lane head">
        <span class="label line">
          <AddPlot />
          {isZoomed.value && (
            <Button bare label="Show all time" icon={ZoomOut} onClick={() => zoomTime(0, 0.5)} />
          )}
        </span>
        <Ruler />
      </div>
      <Actions />
      {plots.value.map((name) => (
        <PlotLane key={name} name={name} />
      ))}
    </div>
  );
}
