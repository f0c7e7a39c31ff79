import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

import { history } from "../model/agent";
import { theme, themeColor } from "../model/preferences";
import { figure } from "../ui/format";
import { range } from "./range";

function keepPlotted(holder: HTMLElement, name: string): () => void {
  const size = () => ({ width: holder.clientWidth, height: holder.clientHeight });
  const plot = new uPlot(
    {
      ...size(),
      padding: [4, 0, 3, 0],
      legend: { show: false },
      cursor: { show: false },
      axes: [{ show: false }, { show: false }],
      scales: {
        x: { time: false, range: () => range.peek() },
        y: { range: (_, low, high) => (low < high ? [low, high] : [low - 1, low + 1]) },
      },
      series: [
        {},
        {
          stroke: () => themeColor("accent"),
          fill: () => themeColor("accent-wash"),
          fillTo: (self) => self.scales.y?.min ?? 0,
          width: 1.5,
          points: { show: false },
        },
      ],
    },
    [[], []],
    holder,
  );
  const observer = new ResizeObserver(() => plot.setSize(size()));
  observer.observe(holder);
  const stop = effect(() => {
    void [range.value, theme.value];
    const values = history.value?.series[name];
    plot.setData(values ? [history.value?.ticks ?? [], values] : [[], []]);
  });
  return () => {
    stop();
    observer.disconnect();
    plot.destroy();
  };
}

export function Plot({ name }: { name: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => (holder.current ? keepPlotted(holder.current, name) : undefined), [name]);
  const known = history.value?.series[name]?.filter((value) => value !== null) ?? [];
  const [low, high] = [figure(Math.min(...known)), figure(Math.max(...known))];
  const extent = low === high ? `always ${low}` : `${low} to ${high}`;
  return (
    <>
      <div ref={holder} class="plot" />
      <small class="extent">{known.length > 0 ? extent : "no values"}</small>
    </>
  );
}
