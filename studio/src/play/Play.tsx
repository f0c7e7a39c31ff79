import { ChevronDown, ChevronRight, Gamepad2 } from "lucide-preact";

import type { Command } from "../api/types";
import { plots, togglePlot } from "../model/agent";
import { can } from "../model/run";
import { nameAt, scene, values } from "../model/stage";
import { Button, Empty, Problem } from "../ui/controls";
import { figure, sentence, words } from "../ui/format";
import { ParameterControl } from "./Parameters";
import { describePrice, preview } from "./preview";
import { aimedParameter, carryOut, heldArguments, heldName } from "./tool";

/** For a command that needs no place: the button that gives it, and what it would do. */
function Submit({ command }: { command: Command }) {
  const aimed = aimedParameter.value;
  if (aimed?.type === "point") return <p class="quiet">Click a place on the map.</p>;
  const onClick = () => carryOut(command, heldArguments.value);
  if (aimed) {
    const chosen = heldArguments.value[aimed.name];
    if (typeof chosen !== "number") return <p class="quiet">Click one on the map.</p>;
    return <Button label={`${words(command.name)} ${nameAt(chosen)}`} onClick={onClick} />;
  }
  const receipt = preview.value;
  return (
    <>
      {receipt?.refusal && <Problem>{sentence(receipt.reason)}</Problem>}
      <div class="line submit">
        {" "}
        <Button primary label="Apply" disabled={!receipt || !!receipt.refusal} onClick={onClick} />
        {receipt && describePrice(receipt)}
      </div>
    </>
  );
}

function CommandCard({ command }: { command: Command }) {
  const isHeld = heldName.value === command.name;
  const Chevron = isHeld ? ChevronDown : ChevronRight;
  return (
    <li class={`command ${isHeld ? "held" : ""}`}>
      <button
        class="row"
        aria-expanded={isHeld}
        title={command.about}
        onClick={() => (heldName.value = isHeld ? null : command.name)}
      >
        <b class="grow">{words(command.name)}</b>
        <Chevron class="quiet" size={14} />
      </button>
      {isHeld && (
        <div class="parameters">
          {command.about && <p class="quiet">{command.about}</p>}
          {command.parameters.map((parameter) => (
            <ParameterControl key={parameter.name} command={command} parameter={parameter} />
          ))}
          <Submit command={command} />
        </div>
      )}
    </li>
  );
}

function Commands() {
  const commands = can("play") ? (scene.value?.commands ?? []) : [];
  if (commands.length === 0) {
    return (
      <Empty icon={Gamepad2} title="Nothing to play">
        <p>
          {can("play")
            ? "Each entry under “commands” in the scene file becomes a control here."
            : "Commands can be given only to a running scene."}
        </p>
      </Empty>
    );
  }
  return (
    <>
      {[...new Set(commands.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h4>{words(group || "commands")}</h4>
          <ul>
            {commands
              .filter((command) => command.group === group)
              .map((command) => (
                <CommandCard key={command.name} command={command} />
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Metrics() {
  const metrics = Object.entries(values.value?.metrics ?? {});
  if (metrics.length === 0) return null;
  return (
    <section class="scroll metrics" aria-label="Metrics">
      {metrics.map(([name, value]) => (
        <button
          key={name}
          title={`Plot ${name}`}
          aria-pressed={plots.value.includes(`metric:${name}`)}
          onClick={() => togglePlot(`metric:${name}`)}
        >
          <span>{words(name)}</span> <b>{figure(value)}</b>
        </button>
      ))}
    </section>
  );
}

export function Play() {
  return (
    <>
      <div class="scroll roster">
        <Commands />
      </div>
      <Metrics />
    </>
  );
}
