import { Check, CornerDownRight, Dot, OctagonPause, X } from "lucide-preact";

import type { Mind, MindNode, Reason } from "../api/insight";
import { ask, askedNode, explanation } from "../model/agent";
import { can } from "../model/run";
import { nodeBreakpoints, toggleNodeBreakpoint } from "../time/breakpoints";
import { Button, Problem } from "../ui/controls";
import { SourceLink, TickLink } from "../ui/links";
import { DetailTable, PlanSteps, Terms } from "./details";
import { Scores } from "./Scores";
import { StandingIcon, standingText } from "./standing";

function Mark({ reason: { topic, holds } }: { reason: Reason }) {
  if (topic === "runs") return <CornerDownRight class="accent" size={13} />;
  if (holds === undefined) return <Dot class="quiet" size={13} />;
  const Icon = holds ? Check : X;
  return <Icon class={holds ? "good" : "bad"} size={13} strokeWidth={2.6} />;
}

/** With a link to each tick that it names. */
function Dated({ text }: { text: string }) {
  const parts = text.split(/\btick (\d+)/);
  return (
    <>{parts.map((part, at) => (at % 2 ? <TickLink key={at} tick={Number(part)} /> : part))}</>
  );
}

/** `inFull` opens the details that a chain of reasons keeps folded. */
export function ReasonView({ reason, inFull }: { reason: Reason; inFull: boolean }) {
  return (
    <div
      class={`reason ${reason.topic === "runs" ? "runs" : ""}`}
      style={{ marginLeft: reason.depth * 18 }}
    >
      <Mark reason={reason} />
      <div>
        <p>
          <span>
            <Dated text={reason.text || reason.topic} />
          </span>
          <SourceLink where={reason.where} />
        </p>
        <Terms terms={reason.terms} />
        {reason.scores && <Scores scores={reason.scores} opensChosen={inFull} />}
        {reason.plan && <PlanSteps plan={reason.plan} />}
        {reason.tables?.map((table) => (
          <DetailTable key={table.title} table={table} open={inFull} />
        ))}
      </div>
    </div>
  );
}

function AskedNode({ node, mind }: { node: MindNode; mind: Mind }) {
  return (
    <div class="line asked">
      <StandingIcon is={node.is} />
      <span class="grow">
        <b>{node.title}</b>{" "}
        <span class="quiet">
          {standingText(node.is)}
          {node.tick !== null && (
            <Dated text={`${node.is === "running" ? " since" : " at"} tick ${node.tick}`} />
          )}
        </span>
      </span>
      <SourceLink where={node.where} />
      {can("breakpoints") && (
        <Button
          label="Break here"
          icon={OctagonPause}
          pressed={nodeBreakpoints.value.has(`${mind.brain}/${node.node}`)}
          onClick={() => toggleNodeBreakpoint(mind, node.node)}
        />
      )}
      <Button bare label="Ask why instead" icon={X} onClick={() => ask(null)} />
    </div>
  );
}

export function Why({ mind }: { mind: Mind }) {
  const told = explanation.value;
  const asked = askedNode.value === null ? undefined : mind.nodes[askedNode.value];
  return (
    <section aria-label="Explanation">
      {asked && <AskedNode node={asked} mind={mind} />}
      {told?.error && <Problem>{told.error}</Problem>}
      {told?.summary && (
        <h3 class="summary">
          <span class="badge accent">{told.not === null ? "Why" : "Why not"}</span>
          <span>
            {told.summary.replace(`'${told.not}'`, () => mind.nodes[told.not ?? 0]?.title ?? "it")}
          </span>
          <small>at tick {told.tick}</small>
        </h3>
      )}
      {told?.reasons?.map((reason, at) => (
        <ReasonView key={`${at}/${reason.node}`} reason={reason} inFull={false} />
      ))}
      {!asked && <p class="note">Click an idle node in the graph to ask why it does not run.</p>}
    </section>
  );
}
