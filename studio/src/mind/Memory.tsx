import { ChartLine } from "lucide-preact";

import type { Mind, Term } from "../api/insight";
import type { Kind } from "../api/types";
import { plots, togglePlot } from "../model/agent";
import { Bar, Button, Empty } from "../ui/controls";
import { figure } from "../ui/format";
import { LastChange } from "./details";

export const isPlottable = (spelt: string) => /^(true|false|-?\d[\d.e+-]*)$/.test(spelt);

function PlotButton({ term: { text, value } }: { term: Term }) {
  if (!isPlottable(value)) return null;
  return (
    <Button
      bare
      label={`Plot ${text}`}
      icon={ChartLine}
      pressed={plots.value.includes(`key:${text}`)}
      onClick={() => togglePlot(`key:${text}`)}
    />
  );
}

function Gauges({ title, gauges }: { title: string; gauges: [Term, max: number][] }) {
  if (gauges.length === 0) return null;
  return (
    <section aria-label={title}>
      <h4>{title}</h4>
      {gauges.map(([term, max]) => (
        <div class="line gauge" key={term.text}>
          <span class="grow">{term.text}</span>
          <Bar share={Number(term.value) / max} />
          <span class="count">{figure(Number(term.value))}</span>
          <PlotButton term={term} />
        </div>
      ))}
    </section>
  );
}

function Keys({ title, terms }: { title: string; terms: Term[] }) {
  if (terms.length === 0) return null;
  return (
    <section>
      <h4>{title}</h4>
      <table class="keys" aria-label={title}>
        <tbody>
          {terms.map((term) => (
            <tr key={term.text}>
              <th class="code" scope="row">
                {term.text}
              </th>
              <td class="code">{term.value}</td>
              <td>
                <LastChange change={term.change} />
              </td>
              <td>
                <PlotButton term={term} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Memory({ mind, kind }: { mind: Mind; kind: Kind | undefined }) {
  if (mind.keys.length === 0) return <Empty title="This brain has no keys" />;
  const rest = new Map(mind.keys.map((term) => [term.text, term]));
  const take = (name: string, max: number): [Term, number][] => {
    const term = rest.get(name);
    rest.delete(name);
    return term ? [[term, max]] : [];
  };
  const motives = kind?.motives.flatMap(({ name, max }) => take(name, max)) ?? [];
  const traits = kind?.traits.flatMap((name) => take(name, 1)) ?? [];
  const isShared = ({ text }: Term) => /^(global|population|limit|map)\./.test(text);
  return (
    <>
      <div class="columns">
        <Gauges title="Motives" gauges={motives} />
        <Gauges title="Traits" gauges={traits} />
      </div>
      <Keys title="Blackboard" terms={[...rest.values()].filter((term) => !isShared(term))} />
      <Keys title="Shared" terms={[...rest.values()].filter(isShared)} />
    </>
  );
}
