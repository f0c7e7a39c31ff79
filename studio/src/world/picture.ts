// Decides what is drawn of the stage, and in which order.

import type { Figure } from "../api/frame";
import type { Kind, Point } from "../api/types";
import { agentReport, history, subject } from "../model/agent";
import { showCones, showTrails, theme } from "../model/preferences";
import { stage, type Stage } from "../model/stage";
import { aim, placedKind } from "../play/tool";
import { preview } from "../play/preview";
import { camera, viewport } from "./camera";
import { heat, recentFrames } from "./layers";
import { Painter } from "./painter";
import { pointedFigure, pointedPlace } from "./pointer";
import { matches } from "./search";

const mostWithTrails = 600;
const mostWithNames = 40;

/** Figures that look alike, and are drawn in one stroke. */
interface Batch {
  kind: Kind;
  action: { name: string; color: string } | undefined;
  alpha: number;
  figures: Figure[];
}

function batchesOf({ scene, frame }: Stage, painter: Painter): Batch[] {
  const wanted = matches.value;
  const batches = new Map<number, Batch>();
  for (const figure of frame.figures) {
    const kind = scene.kinds[figure.kind];
    if (!kind || !painter.sees(figure.x, figure.z, kind)) continue;
    const isDim = wanted !== null && !wanted(figure);
    const key = (figure.kind * 65536 + figure.action) * 2 + Number(isDim);
    let batch = batches.get(key);
    if (!batch) {
      batch = { kind, action: scene.actions[figure.action], alpha: isDim ? 0.18 : 1, figures: [] };
      batches.set(key, batch);
    }
    batch.figures.push(figure);
  }
  return [...batches].sort(([a], [b]) => a - b).map(([, batch]) => batch);
}

function paintSubject({ scene, frame }: Stage, painter: Painter): void {
  const figure = subject.value;
  const kind = figure && scene.kinds[figure.kind];
  if (!kind || Number.isNaN(figure.x)) return;
  const here: Point = [figure.x, figure.z];
  const { trail = [], ticks = [] } = history.value ?? {};
  const behind = trail.filter(
    (place, at): place is Point => !!place && (ticks[at] ?? 0) <= frame.tick,
  );
  const ahead = agentReport.value?.path ?? [];
  painter.cones([figure], kind, 0.12);
  painter.route([...behind, here], false);
  if (ahead.length > 0) painter.route([here, ...ahead], true);
}

function paintMarks({ scene }: Stage, painter: Painter): void {
  const mark = (figure: Figure | undefined, ink: "accent" | "text" | "bad") => {
    const kind = figure && scene.kinds[figure.kind];
    if (kind) painter.ring(figure.x, figure.z, kind, ink);
  };
  mark(pointedFigure.value, "text");
  mark(subject.value, "accent");
  if (aim.value === "point" && pointedPlace.value)
    painter.ghost(pointedPlace.value, placedKind.value, !preview.value?.refusal);
}

export function paint(pen: CanvasRenderingContext2D): void {
  const shown = stage.value;
  if (!shown) return;
  const isDark = theme.value === "dark";
  const painter = new Painter(pen, viewport.value, camera.value, shown.scene, isDark);
  const batches = batchesOf(shown, painter);
  const objects = batches.filter(({ kind }) => kind.part !== "walker");
  const walkers = batches.filter(({ kind }) => kind.part === "walker");
  const crowd = walkers.reduce((sum, { figures }) => sum + figures.length, 0);

  painter.map();
  for (const { figures, kind, alpha } of objects) painter.objects(figures, kind, alpha);
  if (heat.value) painter.heat(heat.value);
  for (const { figures, kind, action, alpha } of crowd <= mostWithTrails ? walkers : []) {
    if (alpha < 1) continue;
    if (showCones.value) painter.cones(figures, kind, 0.04);
    if (showTrails.value) painter.trails(figures, recentFrames.value, action?.color ?? "#888");
  }
  paintSubject(shown, painter);
  for (const { figures, kind, action, alpha } of walkers)
    painter.walkers(figures, kind, action?.color ?? "#fff", alpha, crowd);
  for (const { figures, kind } of objects) painter.objectNames(figures, kind);
  for (const { figures, kind, action, alpha } of crowd <= mostWithNames ? walkers : []) {
    if (action && alpha === 1) painter.actionNames(figures, kind, action.name);
  }
  paintMarks(shown, painter);
}
