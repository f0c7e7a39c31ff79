import { Lock, X } from "lucide-preact";

import type { Command, Parameter } from "../api/types";
import { mind } from "../model/agent";
import { nameAt, scene } from "../model/stage";
import { Button, Field, Swatch } from "../ui/controls";
import { figure, words } from "../ui/format";
import { balance, kindPrices } from "./preview";
import { aimedParameter, heldArguments, setArgument } from "./tool";

interface Props {
  command: Command;
  parameter: Parameter;
}

function KindChoice({ command, parameter }: Props) {
  return (
    <div role="radiogroup" aria-label={words(parameter.name)}>
      {parameter.kinds.map((name) => {
        const kind = scene.value?.kinds.find((one) => one.name === name);
        const price = kindPrices.value?.get(name);
        const isDear = !!price && price > (balance.value ?? Infinity);
        return (
          <button
            key={name}
            class="row"
            role="radio"
            aria-checked={heldArguments.value[parameter.name] === name}
            onClick={() => setArgument(command, parameter.name, name)}
          >
            <Swatch color={kind?.color} square={kind?.radius === 0} />
            <span class="grow">{words(name)}</span>
            {isDear && <Lock class="quiet" size={11} aria-label="too dear" />}
            {!!price && <span class="count">{figure(price)}</span>}
          </button>
        );
      })}
    </div>
  );
}

/** What the agent that a command changes has now, in the key of a parameter's name. */
function presentValue({ command, parameter }: Props): number | undefined {
  if (command.deed !== "change") return undefined;
  const spelt = mind.value?.keys.find(({ text }) => text === parameter.name)?.value;
  return spelt === undefined ? undefined : Number(spelt);
}

function NumberChoice(props: Props) {
  const { name, about, min, max, type, optional } = props.parameter;
  const value = heldArguments.value[name] as number | undefined;
  const present = presentValue(props);
  const set = (text: string) => {
    const number = type === "int" ? Math.round(Number(text)) : Number(text);
    setArgument(props.command, name, text.trim() && !Number.isNaN(number) ? number : undefined);
  };
  return (
    <div class={`amount ${value === undefined ? "unset" : ""}`} title={about}>
      <span class="grow">{words(name)}</span>
      {optional && value !== undefined && (
        <Button bare label={`Leave ${name} out`} icon={X} onClick={() => set("")} />
      )}
      <Field
        label={words(name)}
        value={value?.toString() ?? ""}
        placeholder={present === undefined ? "any" : figure(present)}
        onCommit={set}
      />
      {min !== null && max !== null && (
        <input
          type="range"
          aria-label={`${words(name)} slider`}
          min={min}
          max={max}
          step={type === "int" ? 1 : (max - min) / 100}
          value={value ?? present ?? min}
          onInput={(event) => set(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

export function ParameterControl(props: Props) {
  const { command, parameter } = props;
  const value = heldArguments.value[parameter.name];
  switch (parameter.type) {
    case "kind":
      return <KindChoice {...props} />;
    case "int":
    case "float":
      return <NumberChoice {...props} />;
    case "bool":
      return (
        <label class="line" title={parameter.about}>
          <input
            type="checkbox"
            checked={value === true}
            indeterminate={value === undefined}
            onChange={(event) => setArgument(command, parameter.name, event.currentTarget.checked)}
          />
          {words(parameter.name)}
        </label>
      );
    case "agent":
      if (parameter === aimedParameter.value) return null;
      return (
        <p class="line">
          <span class="grow">{words(parameter.name)}</span>
          {typeof value === "number" ? <b>{nameAt(value)}</b> : <i>click one on the map</i>}
        </p>
      );
    case "point":
      return Array.isArray(value) ? (
        <p class="line">
          <span class="grow">{words(parameter.name)}</span>
          {value.map(figure).join(", ")}
        </p>
      ) : null;
  }
}
