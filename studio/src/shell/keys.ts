import { redo, undo } from "@codemirror/commands";

import { openFile, saveAll } from "../edit/files";
import { following, selected } from "../model/agent";
import { deskTab, helpOpen, sideTab } from "../model/preferences";
import { goLive, setSpeed, speed, step, tickSeconds, togglePlay } from "../model/run";
import { cycleKind } from "../play/tool";
import { fitMap, holdPanKey, releasePanKey, zoomBy } from "../world/camera";
import { letGo } from "../world/pointer";
import { speeds } from "./TopBar";

const second = () => Math.round(1 / tickSeconds.value);

function focusSearch() {
  sideTab.value = "Agents";
  requestAnimationFrame(() => document.getElementById("find")?.focus());
}

const plainKeys: Record<string, (() => unknown) | undefined> = {
  " ": togglePlay,
  ",": () => step(-1),
  ".": () => step(1),
  "<": () => step(-second()),
  ">": () => step(second()),
  "[": () => setSpeed(speeds.findLast((one) => one < speed.value) ?? speed.value),
  "]": () => setSpeed(speeds.find((one) => one > speed.value) ?? speed.value),
  l: goLive,
  f: () => (following.value = selected.value !== null && !following.value),
  q: () => cycleKind(-1),
  e: () => cycleKind(1),
  "+": () => zoomBy(1.3),
  "=": () => zoomBy(1.3),
  "-": () => zoomBy(1 / 1.3),
  "0": fitMap,
  "1": () => (sideTab.value = "Agents"),
  "2": () => (sideTab.value = "Play"),
  "3": () => (deskTab.value = "Mind"),
  "4": () => (deskTab.value = "Edit"),
  "5": () => (deskTab.value = "Profile"),
  "/": focusSearch,
  "?": () => (helpOpen.value = true),
  escape: letGo,
};

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const key = event.key.toLowerCase();
  const target = event.target as HTMLElement;
  const typing =
    target.isContentEditable ||
    target.matches("select, textarea, input:not([type=range], [type=checkbox], [type=radio])");
  if (event.ctrlKey || event.metaKey) {
    if (key === "s") return saveAll;
    if (typing || deskTab.value !== "Edit" || !["y", "z"].includes(key)) return undefined;
    return () => openFile.value?.run(key === "y" || event.shiftKey ? redo : undo);
  }
  if (typing || event.altKey || helpOpen.value) return undefined;
  // Space presses a control that was reached by keyboard.
  if (key === " " && target.matches("input:not([type=range]), summary")) return undefined;
  if (key === " " && target.matches("button") && !reachedByPointer) return undefined;
  return holdPanKey(event.code) ? undefined : plainKeys[key];
}

let reachedByPointer = false;

export function listenForKeys(): void {
  addEventListener("pointerdown", () => (reachedByPointer = true));
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") reachedByPointer = false;
    const action = event.defaultPrevented ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("keyup", (event) => releasePanKey(event.code));
  addEventListener("blur", () => releasePanKey());
}
