import { CircleOff, Gauge, Square } from "lucide-preact";

import { get } from "../api/client";
import type { BrainProfile, NodeProfile, Profile as Figures } from "../api/insight";
import { pulled } from "../model/pull";
import { can, control, followPresent, state } from "../model/run";
import { Bar, Button, Empty } from "../ui/controls";
import { counted, duration, figure } from "../ui/format";
import { SourceLink } from "../ui/links";

const mostListed = 12;

const figures = pulled(1000, () => {
  followPresent();
  return can("profile") ? () => get<Figures>("profile") : null;
});

function NodeName({ node }: { node: NodeProfile }) {
  return (
    <span class="grow" title={node.title}>
      {node.title} {node.behavior !== node.title && <small>in {node.behavior}</small>}
    </span>
  );
}

function Costs({ brain, steps }: { brain: BrainProfile; steps: number }) {
  const nodes = brain.nodes
    .filter((node) => node.own_seconds > 0)
    .sort((a, b) => b.own_seconds - a.own_seconds)
    .slice(0, mostListed);
  if (nodes.length === 0) return null;
  return (
    <table class="costs" aria-label={`Costliest nodes of ${brain.brain}`}>
      <thead>
        <tr>
          <th>Costliest nodes</th>
          <th colSpan={2}>Own time a step</th>
          <th>Ticks</th>
          <th>Failed</th>
          <th />
        </tr>
      </thead>
      <tbody>
        {nodes.map((node) => (
          <tr key={node.node}>
            <td>
              <NodeName node={node} />
            </td>
            <td>
              <Bar share={node.own_seconds / brain.seconds} />
            </td>
            <td class="count">{duration(node.own_seconds / steps)}</td>
            <td class="count">{figure(node.ticks)}</td>
            <td class="count">{figure(node.failed)}</td>
            <td>
              <SourceLink where={node.where} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Brain({ brain, steps }: { brain: BrainProfile; steps: number }) {
  const idle = brain.never_ran.flatMap((id) => brain.nodes[id] ?? []);
  return (
    <section class="account">
      <h3 class="line">
        <span class="grow">{brain.brain}</span>
        <small>
          {duration(brain.seconds / steps)} a step, {counted(brain.agent_ticks, "decision")}
        </small>
      </h3>
      <Costs brain={brain} steps={steps} />
      {idle.length > 0 && (
        <details class="detail" open={idle.length <= mostListed}>
          <summary>
            Never ran <span class="count">{idle.length}</span>
          </summary>
          <ul aria-label={`Branches of ${brain.brain} that never ran`}>
            {idle.map((node) => (
              <li key={node.node} class="line">
                <CircleOff class="warn" size={12} />
                <NodeName node={node} />
                <SourceLink where={node.where} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

export function Profile() {
  if (!can("profile")) {
    return (
      <Empty icon={Gauge} title="This run cannot be profiled">
        <p>Profiling needs a run that goes on.</p>
      </Empty>
    );
  }
  const isOn = state.value?.profiling === true;
  const { steps = 0, sample = 1, brains = [] } = figures.value ?? {};
  const toggle = (
    <Button
      primary={!isOn}
      label={isOn ? "Stop profiling" : "Start profiling"}
      icon={isOn ? Square : Gauge}
      onClick={() => control({ profile: !isOn })}
    />
  );
  if (steps === 0) {
    return (
      <Empty
        icon={Gauge}
        title={isOn ? "Waiting for steps" : "See where the brains spend their time"}
      >
        <p>
          {isOn
            ? "Let the run go on, and figures will appear here."
            : "A profile finds the costliest nodes, and the branches that never run. Steps are slower meanwhile."}
        </p>
        {toggle}
      </Empty>
    );
  }
  return (
    <>
      <header class="line strip">
        <h2>{counted(steps, "step")}</h2>
        <span class="grow quiet">{sample > 1 && `one agent in ${sample} is timed`}</span>
        {toggle}
      </header>
      <div class="scroll page">
        {brains.map((brain, at) => brain.brain && <Brain key={at} brain={brain} steps={steps} />)}
      </div>
    </>
  );
}
