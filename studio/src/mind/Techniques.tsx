// What the nodes of one technique have to tell.

import { Trophy } from "lucide-preact";

import type { Mind, MindNode, Reason } from "../api/insight";
import { Empty } from "../ui/controls";
import { SourceLink, TickLink } from "../ui/links";
import { StandingIcon } from "./standing";
import { ReasonView } from "./Why";

/** What a node tells now, and what it told in its latest run on other topics. */
function accountOf({ now, reasons }: MindNode): Reason[] {
  const earlier = reasons.filter(({ topic }) => !now.some((fresh) => fresh.topic === topic));
  return [...now, ...earlier].filter(({ topic }) => topic !== "running");
}

/** The behaviour that a node stands in. */
function homeOf(mind: Mind, node: MindNode): string | undefined {
  const parent = node.parent === null ? undefined : mind.nodes[node.parent];
  return parent && (parent.kind === "use" ? parent.title : homeOf(mind, parent));
}

const isRunning = (node: MindNode) => Number(node.is === "running");

/** Running nodes come first. An idle one is left out while another use of it is shown. */
export function Accounts({ mind, nodes }: { mind: Mind; nodes: MindNode[] }) {
  const places = new Set<string>();
  const shown = nodes
    .filter((node) => accountOf(node).length > 0)
    .sort((a, b) => isRunning(b) - isRunning(a) || (b.tick ?? 0) - (a.tick ?? 0))
    .filter((node) => {
      const place = JSON.stringify(node.where ?? node.node);
      const isNew = !places.has(place);
      places.add(place);
      return isNew || node.is === "running";
    });
  if (shown.length === 0) {
    return (
      <Empty title="Nothing to show yet">
        <p>None of these nodes has run while the agent was watched.</p>
      </Empty>
    );
  }
  return (
    <>
      {shown.map((node) => (
        <section class="account" key={node.node}>
          <h3 class="line">
            <StandingIcon is={node.is} />
            <span class="grow">
              {node.title} {homeOf(mind, node) && <small>in {homeOf(mind, node)}</small>}
            </span>
            <SourceLink where={node.where} />
          </h3>
          {accountOf(node).map((reason, at) => (
            <ReasonView key={at} reason={{ ...reason, where: null }} inFull />
          ))}
        </section>
      ))}
    </>
  );
}

/** Without the facts and answers of rule brains, which have a page of their own. */
export function Plans({ mind, nodes }: { mind: Mind; nodes: MindNode[] }) {
  const kept = (reasons: Reason[]) =>
    reasons.filter(({ topic }) => !["facts", "answer"].includes(topic));
  const brief = nodes.map((node) => ({
    ...node,
    now: kept(node.now),
    reasons: kept(node.reasons),
  }));
  return <Accounts mind={mind} nodes={brief} />;
}

const lastWin = (node: MindNode) => node.reasons.find(({ topic }) => topic === "expert");

export function Experts({ mind, nodes }: { mind: Mind; nodes: MindNode[] }) {
  const tickOf = (node: MindNode) => lastWin(node)?.tick ?? -1;
  const latest = nodes.reduce((best, node) => (tickOf(node) > tickOf(best) ? node : best));
  return (
    <>
      <p class="line winner">
        <Trophy class="accent" size={15} />
        {tickOf(latest) < 0 ? (
          "No expert has won while the agent was watched."
        ) : (
          <span>
            The last to win was <b>{latest.title}</b>, at <TickLink tick={tickOf(latest)} />.
          </span>
        )}
      </p>
      <Accounts mind={mind} nodes={nodes} />
    </>
  );
}
