import { computed } from "@preact/signals";
import { Crosshair, Ghost, MousePointerClick, X } from "lucide-preact";
import type { JSX } from "preact";

import type { Mind as MindReport, MindNode } from "../api/insight";
import type { Kind } from "../api/types";
import * as agent from "../model/agent";
import { graphHeight } from "../model/preferences";
import { can } from "../model/run";
import { actionOf, kindOf, nameOf } from "../model/stage";
import { Button, Empty, Splitter, Swatch, Tabs } from "../ui/controls";
import { Beliefs } from "./Beliefs";
import { Graph } from "./Graph";
import { Memory } from "./Memory";
import { Accounts, Experts, Plans } from "./Techniques";
import { Why } from "./Why";

const action = computed(() => agent.subject.value && actionOf(agent.subject.value));

const beliefKinds = [
  "ask",
  "await",
  "query",
  "update",
  "infer",
  "tell",
  "instruct",
  "call",
  "perceive",
];

/** The pages that this brain has something for. */
function pagesOf(mind: MindReport, kind: Kind | undefined): Record<string, JSX.Element> {
  const pages: Record<string, JSX.Element> = {
    Why: <Why mind={mind} />,
    Memory: <Memory mind={mind} kind={kind} />,
  };
  const ofKinds = (kinds: string[]) => mind.nodes.filter((node) => kinds.includes(node.kind));
  const add = (name: string, nodes: MindNode[], Page = Accounts) => {
    if (nodes.length > 0) pages[name] = <Page key={name} mind={mind} nodes={nodes} />;
  };
  add("Utility", ofKinds(["utility"]));
  const hasPlan = (node: MindNode) => node.now.some(({ plan }) => plan);
  add(
    "Plan",
    mind.nodes.filter((node) => ["plan", "reason"].includes(node.kind) || hasPlan(node)),
    Plans,
  );
  add("Rules", ofKinds(["rules"]));
  add("Experts", ofKinds(["expert"]), Experts);
  if (kind?.beliefs) pages.Beliefs = <Beliefs />;
  // A state has an `update` too.
  const isPhase = ({ parent }: MindNode) => parent !== null && mind.nodes[parent]?.kind === "state";
  add(
    "Queries",
    ofKinds(beliefKinds).filter((node) => !isPhase(node)),
  );
  return pages;
}

function Inside({ kind }: { kind: Kind | undefined }) {
  const mind = agent.mind.value;
  if (!mind) {
    const error = agent.agentReport.value?.error;
    return <Empty title={error ?? "Reading its mind…"} />;
  }
  const pages = pagesOf(mind, kind);
  const chosen = agent.detailTab.value in pages ? agent.detailTab.value : "Why";
  return (
    <>
      {mind.nodes.length > 0 && (
        <>
          <Graph key={mind.brain} mind={mind} />
          <Splitter label="Height of the graph" size={graphHeight} grows={[0, 1]} />
        </>
      )}
      <Tabs
        label="Details"
        names={Object.keys(pages)}
        chosen={chosen}
        onChoose={(name) => (agent.detailTab.value = name)}
      />
      <div class="scroll page" key={chosen} role="tabpanel" aria-label={chosen}>
        {pages[chosen]}
      </div>
    </>
  );
}

export function Mind() {
  const selected = agent.selected.value;
  if (!selected) {
    return (
      <Empty icon={MousePointerClick} title="Select an agent to read its mind">
        <p>
          Click one on the map, or press <kbd>/</kbd> to find agents by kind, by action, or by a
          condition such as <code>energy &lt; 20</code>.
        </p>
      </Empty>
    );
  }
  const following = agent.following.value;
  return (
    <>
      <header class="line strip">
        <h2>{nameOf(selected)}</h2>
        {action.value && (
          <span class="badge" aria-label="Action">
            <Swatch color={action.value.color} />
            {action.value.name}
          </span>
        )}
        <span class="grow" />
        <Button
          label="Follow"
          keys="F"
          icon={Crosshair}
          pressed={following}
          disabled={Number.isNaN(selected.x)}
          onClick={() => (agent.following.value = !following)}
        />
        <Button bare label="Deselect" keys="Esc" icon={X} onClick={() => agent.select(null)} />
      </header>
      {agent.subjectIndex.value === undefined ? (
        <Empty icon={Ghost} title="It does not exist at this moment">
          <p>
            It was despawned, or is not spawned yet.
            {can("rewind") && " Move along the timeline to find it."}
          </p>
        </Empty>
      ) : (
        <Inside kind={kindOf(selected)} />
      )}
    </>
  );
}
