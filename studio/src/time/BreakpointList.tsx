import { OctagonPause, X } from "lucide-preact";

import type { Breakpoint } from "../api/types";
import { selected } from "../model/agent";
import { state } from "../model/run";
import { nameAt } from "../model/stage";
import { Button, Field, Problem } from "../ui/controls";
import { breakpoints, describe, replaceBreakpoint } from "./breakpoints";

function Entry({ breakpoint, isHit }: { breakpoint: Breakpoint; isHit: boolean }) {
  const agent = breakpoint.agent ?? undefined;
  const other = agent === undefined ? selected.value?.index : undefined;
  const text = describe(breakpoint);
  return (
    <li class={isHit ? "hit" : ""}>
      <div class="line">
        {isHit ? <OctagonPause class="bad" size={13} aria-label="hit" /> : <i class="stop" />}
        <code class="grow" title={text}>
          {text}
        </code>
        <button
          class="link"
          title="Switch between the selected agent and any"
          disabled={agent === other}
          onClick={() => replaceBreakpoint(breakpoint, { ...breakpoint, agent: other })}
        >
          {agent === undefined ? "anyone" : nameAt(agent)}
        </button>
        <Button
          bare
          label={`Remove the breakpoint on ${text}`}
          icon={X}
          onClick={() => replaceBreakpoint(breakpoint)}
        />
      </div>
      {breakpoint.error && <Problem>{breakpoint.error}</Problem>}
    </li>
  );
}

export function BreakpointList() {
  const hit = state.value?.stop?.breakpoint;
  return (
    <section class="breakpoints" aria-label="Breakpoints">
      <h4>Breakpoints</h4>
      <Field
        label="Pause when"
        placeholder="Pause when…"
        value=""
        onCommit={(when) => when.trim() && replaceBreakpoint(undefined, { when })}
      />
      <ul class="scroll">
        {breakpoints.value.map((breakpoint, at) => (
          <Entry key={at} breakpoint={breakpoint} isHit={at === hit} />
        ))}
        {breakpoints.value.length === 0 && (
          <li class="quiet">Type a condition, or click a node and choose “Break here”.</li>
        )}
      </ul>
    </section>
  );
}
