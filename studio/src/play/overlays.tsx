// The parts of playing that lie over the map.

import { Coins, Flag, History, RotateCcw } from "lucide-preact";

import { can, control, cursor, state, step, tickSeconds } from "../model/run";
import { scene } from "../model/stage";
import { Button } from "../ui/controls";
import { clock, figure, words } from "../ui/format";
import { balance } from "./preview";
import { aimedParameter, held, kindParameter } from "./tool";

export function Purse() {
  if (balance.value === undefined) return null;
  const name = words(scene.value?.purse?.replace(/^global\./, "") ?? "");
  return (
    <div class="floating purse" role="meter" aria-label={name} aria-valuenow={balance.value}>
      <Coins size={15} />
      <span class="quiet">{name}</span>
      <b class={balance.value < 0 ? "bad" : ""}>{figure(balance.value)}</b>
    </div>
  );
}

export function ToolHint() {
  const parameter = aimedParameter.value;
  if (!held.value || !parameter) return null;
  return (
    <div class="floating hint">
      <b>{words(held.value.name)}</b>
      click {parameter.type === "point" ? "a place" : `a ${words(parameter.name).toLowerCase()}`}
      {kindParameter.value && (
        <span>
          <kbd>Q</kbd>
          <kbd>E</kbd> change
        </span>
      )}
      <span>
        <kbd>Esc</kbd> stop
      </span>
    </div>
  );
}

export function Ending() {
  const ending = state.value?.ending;
  if (!ending || cursor.value !== null) return null;
  return (
    <div class="veil">
      <div class="floating ending" role="alert">
        <Flag size={26} strokeWidth={1.5} />
        <h2>{words(ending)}</h2>
        <p class="quiet">The scene ended after {clock(state.value?.tick ?? 0)}.</p>
        <div class="line">
          {can("rewind") && (
            <Button label="Look back" icon={History} onClick={() => step(-5 / tickSeconds.value)} />
          )}
          {can("restart") && (
            <Button
              primary
              label="Play again"
              icon={RotateCcw}
              onClick={() => control({ restart: true })}
            />
          )}
        </div>
      </div>
    </div>
  );
}
