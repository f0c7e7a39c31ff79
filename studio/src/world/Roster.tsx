import { Search } from "lucide-preact";

import type { Figure } from "../api/frame";
import type { Kind } from "../api/types";
import { select, subjectIndex } from "../model/agent";
import { can } from "../model/run";
import { actionOf, glimpse, nameOf, type Stage } from "../model/stage";
import { BreakpointList } from "../time/BreakpointList";
import { Problem, Swatch } from "../ui/controls";
import { counted, figure } from "../ui/format";
import { showPlace } from "./camera";
import { matches, searchError, searchText } from "./search";

const mostListed = 100;

/** Actions stay listed once they were seen, so that rows do not jump under the pointer. */
const seenActions = new WeakMap<Kind, Set<number>>();

function Census({ stage: { scene, frame } }: { stage: Stage }) {
  const counts = scene.kinds.map(() => ({ all: 0, doing: [] as number[] }));
  for (const { kind, action } of frame.figures) {
    const count = counts[kind];
    if (!count) continue;
    count.all++;
    if (action < scene.actions.length) count.doing[action] = (count.doing[action] ?? 0) + 1;
  }
  const row = (kind: Kind, at: number) => {
    const { all = 0, doing = [] } = counts[at] ?? {};
    const seen = seenActions.get(kind) ?? new Set();
    seenActions.set(kind, seen);
    doing.forEach((_, action) => seen.add(action));
    // What spawns a kind has its name, and nothing to show.
    const isSpawner = scene.kinds.some((other) => other !== kind && other.name === kind.name);
    if (kind.part === "offstage" && (all === 0 || isSpawner)) return null;
    return (
      <li key={kind.name} class={kind.part}>
        <button class="row kind" onClick={() => (searchText.value = kind.name)}>
          {kind.part === "object" && <Swatch color={kind.color} square={kind.radius === 0} />}
          <span class="grow">{kind.name}</span>
          <span class="count">{figure(all)}</span>
        </button>
        {scene.actions.map(
          ({ name, color }, action) =>
            seen.has(action) && (
              <button
                key={name}
                class="row action"
                onClick={() => (searchText.value = `${kind.name} ${name}`)}
              >
                <Swatch color={color} />
                <span class="grow">{name}</span>
                <span class="count">{figure(doing[action] ?? 0)}</span>
              </button>
            ),
        )}
      </li>
    );
  };
  const headings = { walker: "Populations", object: "Objects", offstage: "Without a body" };
  return (
    <>
      {Object.entries(headings).map(([part, heading]) => {
        const rows = scene.kinds.map((kind, at) => kind.part === part && row(kind, at));
        return (
          rows.some(Boolean) && (
            <section key={part}>
              <h4>{heading}</h4>
              <ul>{rows}</ul>
            </section>
          )
        );
      })}
    </>
  );
}

function Found({ figures }: { figures: Figure[] }) {
  const choose = (one: Figure) => {
    select(one);
    showPlace(one.x, one.z);
  };
  return (
    <>
      <h4>{figures.length === 0 ? "No agent matches now" : counted(figures.length, "agent")}</h4>
      <ul aria-label="Found agents">
        {figures.slice(0, mostListed).map((one) => (
          <li key={one.index}>
            <button
              class="row"
              aria-current={one.index === subjectIndex.value}
              onClick={() => choose(one)}
            >
              <span class="grow">{nameOf(one)}</span>
              <span class="quiet">{actionOf(one)?.name}</span>
              {actionOf(one) && <Swatch color={actionOf(one)?.color} />}
            </button>
          </li>
        ))}
      </ul>
      {figures.length > mostListed && <p class="note">The first {mostListed} are listed.</p>}
    </>
  );
}

function Listing() {
  const stage = glimpse.value;
  if (!stage) return null;
  if (matches.value) return <Found figures={stage.frame.figures.filter(matches.value)} />;
  return <Census stage={stage} />;
}

export function Roster() {
  return (
    <>
      <label class="search">
        <Search size={14} />
        <input
          id="find"
          type="search"
          aria-label="Find agents"
          placeholder="Kind, action or condition"
          title="Such as: deer flee, or: energy < 20"
          spellcheck={false}
          value={searchText.value}
          onInput={(event) => (searchText.value = event.currentTarget.value)}
        />
      </label>
      {searchError.value && <Problem>{searchError.value}</Problem>}
      <div class="scroll roster">
        <Listing />
      </div>
      {can("breakpoints") && <BreakpointList />}
    </>
  );
}
