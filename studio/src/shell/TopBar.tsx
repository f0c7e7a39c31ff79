import {
  CircleDot,
  Flag,
  History,
  Keyboard,
  Moon,
  OctagonPause,
  Pause,
  Play,
  RotateCcw,
  StepBack,
  StepForward,
  Sun,
  Unplug,
  type LucideIcon,
} from "lucide-preact";
import { useEffect } from "preact/hooks";

import { link } from "../api/client";
import type { State } from "../api/types";
import { helpOpen, theme } from "../model/preferences";
import * as run from "../model/run";
import { stage } from "../model/stage";
import { Button } from "../ui/controls";
import { clock, duration } from "../ui/format";

export const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

function Clock() {
  const tick = stage.value?.frame.tick ?? 0;
  return (
    <span class="clock" role="timer">
      <b>{clock(tick)}</b> tick {tick}
    </span>
  );
}

function standing(state: State): [LucideIcon, string, string] {
  if (link.value !== "open") return [Unplug, "Offline", "bad"];
  if (state.source === "recording")
    return run.playing.value ? [Play, "Playing", "good"] : [Pause, "Paused", ""];
  if (run.cursor.value !== null) return [History, "In the past", "warn"];
  if (state.ending) return [Flag, "Ended", "bad"];
  if (state.stop) return [OctagonPause, "At a breakpoint", "bad"];
  return state.paused ? [Pause, "Paused", ""] : [CircleDot, "Live", "good"];
}

function Transport({ state }: { state: State }) {
  const playing = run.playing.value;
  const isPast = run.cursor.value !== null;
  const stuck = !isPast && (!run.can("control") || state.ending !== null);
  const [Icon, text, tone] = standing(state);
  return (
    <div class="transport" role="toolbar" aria-label="Run">
      {run.can("restart") && (
        <Button
          bare
          label="Restart"
          icon={RotateCcw}
          onClick={() => run.control({ restart: true })}
        />
      )}
      <Button
        bare
        label="Step back"
        keys=","
        icon={StepBack}
        disabled={!run.can("rewind")}
        onClick={() => run.step(-1)}
      />
      <Button
        bare
        primary
        label={playing ? "Pause" : "Run"}
        keys="Space"
        icon={playing ? Pause : Play}
        disabled={stuck}
        onClick={run.togglePlay}
      />
      <Button
        bare
        label="Step"
        keys="."
        icon={StepForward}
        disabled={stuck}
        onClick={() => run.step(1)}
      />
      <select
        aria-label="Speed"
        title="Speed ([ and ])"
        value={run.speed.value}
        disabled={state.source === "game" && !isPast}
        onChange={(event) => run.setSpeed(Number(event.currentTarget.value))}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <Clock />
      <span class="standing">
        <span class={`badge ${tone}`}>
          <Icon size={12} />
          {text}
        </span>
        {isPast && state.source !== "recording" && (
          <Button label="Back to now" keys="L" onClick={run.goLive} />
        )}
      </span>
    </div>
  );
}

export function TopBar() {
  const state = run.state.value;
  const isDark = theme.value === "dark";
  useEffect(() => {
    document.title = state ? `${state.name} – Wits Studio` : "Wits Studio";
  }, [state?.name]);
  return (
    <header class="top">
      <div class="brand">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <rect width="24" height="24" rx="6" />
          <path d="M5 8l3.5 9L12 9l3.5 8L19 8" />
        </svg>
        <h1>Wits Studio</h1>
        {state && <span class="name">{state.name}</span>}
        {state && <span class="badge">{state.source}</span>}
      </div>
      {state && <Transport state={state} />}
      <div class="corner">
        {state && state.step_ms > 0 && (
          <span class="quiet">{duration(state.step_ms / 1000)} a step</span>
        )}
        <Button
          bare
          label={isDark ? "Light theme" : "Dark theme"}
          icon={isDark ? Sun : Moon}
          onClick={() => (theme.value = isDark ? "light" : "dark")}
        />
        <Button
          bare
          label="Keys"
          keys="?"
          icon={Keyboard}
          onClick={() => (helpOpen.value = true)}
        />
      </div>
    </header>
  );
}
