import { effect } from "@preact/signals";
import { Eye, Footprints, Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { showCones, showTrails } from "../model/preferences";
import { actionOf, nameOf, scene } from "../model/stage";
import { Ending, Purse, ToolHint } from "../play/overlays";
import { describePrice, preview } from "../play/preview";
import { aim } from "../play/tool";
import { Button, Swatch } from "../ui/controls";
import { arrows, drag } from "../ui/drag";
import { figure, sentence } from "../ui/format";
import { camera, fitMap, panBy, toWorld, viewport, zoomBy } from "./camera";
import { heat, influenceName } from "./layers";
import { gridMetres } from "./painter";
import { paint } from "./picture";
import { click, letGo, pointedFigure, pointer } from "./pointer";

function keepPainted(canvas: HTMLCanvasElement): () => void {
  const observer = new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    viewport.value = { width: canvas.clientWidth, height: canvas.clientHeight };
  });
  observer.observe(canvas);
  const pen = canvas.getContext("2d");
  const stop = effect(() => void (pen && paint(pen)));
  return () => {
    observer.disconnect();
    stop();
  };
}

function press(start: PointerEvent) {
  const place = toWorld(start.offsetX, start.offsetY);
  let last: PointerEvent | undefined;
  const move = (now: PointerEvent) => {
    if (!last && Math.hypot(now.x - start.x, now.y - start.y) < 5) return;
    panBy((last ?? start).x - now.x, (last ?? start).y - now.y);
    last = now;
  };
  drag(start, move, (end) => !last && end.type === "pointerup" && click(place));
}

function pressKey(event: KeyboardEvent) {
  const way = arrows[event.key];
  if (way) panBy(way[0] * 20, way[1] * 20);
  else if (event.key === "Enter") click([camera.value.x, camera.value.z]);
  else return;
  pointer.value = [viewport.value.width / 2, viewport.value.height / 2];
}

function Canvas() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? keepPainted(canvas.current) : undefined), []);
  return (
    <canvas
      ref={canvas}
      class={aim.value ? "aiming" : ""}
      tabIndex={0}
      role="application"
      aria-label="Map"
      onPointerDown={press}
      onPointerMove={(event) => (pointer.value = [event.offsetX, event.offsetY])}
      onPointerLeave={() => (pointer.value = null)}
      onKeyDown={pressKey}
      onContextMenu={(event) => {
        event.preventDefault();
        letGo();
      }}
      onWheel={(event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        zoomBy(Math.exp(-pixels / 500), toWorld(event.offsetX, event.offsetY));
      }}
    />
  );
}

function Tooltip() {
  const pointed = pointedFigure.value;
  const receipt = aim.value && preview.value;
  const remark = receipt && (receipt.refusal ? sentence(receipt.reason) : describePrice(receipt));
  if (!pointer.value || (!pointed && !remark)) return null;
  const [left, top] = pointer.value;
  const action = pointed && actionOf(pointed);
  const { width } = viewport.value;
  const side = left > width - 220 ? { right: width - left + 14 } : { left: left + 14 };
  return (
    <div class="floating tooltip" role="tooltip" style={{ ...side, top: top + 14 }}>
      {pointed && <b>{nameOf(pointed)}</b>}
      {action && <Swatch color={action.color} />}
      {action?.name}
      {remark && <span class={receipt.refusal ? "bad" : ""}>{remark}</span>}
    </div>
  );
}

function Layers() {
  const maps = scene.value?.influence ?? [];
  return (
    <div class="floating tools" role="toolbar" aria-label="View">
      <Button
        label="Trails"
        icon={Footprints}
        pressed={showTrails.value}
        onClick={() => (showTrails.value = !showTrails.value)}
      />
      {scene.value?.kinds.some(({ cones }) => cones.length > 0) && (
        <Button
          label="Vision"
          icon={Eye}
          pressed={showCones.value}
          onClick={() => (showCones.value = !showCones.value)}
        />
      )}
      {maps.length > 0 && (
        <select
          aria-label="Influence map"
          value={influenceName.value}
          onChange={(event) => (influenceName.value = event.currentTarget.value)}
        >
          <option value="">No influence map</option>
          {maps.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <Button bare label="Zoom out" keys="-" icon={ZoomOut} onClick={() => zoomBy(1 / 1.3)} />
      <Button bare label="Zoom in" keys="+" icon={ZoomIn} onClick={() => zoomBy(1.3)} />
      <Button bare label="Show the whole map" keys="0" icon={Maximize} onClick={fitMap} />
    </div>
  );
}

function Scale() {
  const { zoom } = camera.value;
  const metres = gridMetres(zoom);
  return (
    <div class="scale">
      <i style={{ width: metres * zoom }} />
      {figure(metres)} m
      {heat.value && (
        <>
          <i class="heat" /> 0 to {figure(heat.value.peak)}
        </>
      )}
    </div>
  );
}

export function World() {
  return (
    <section class="world" aria-label="World">
      <Canvas />
      <Layers />
      <Scale />
      <Purse />
      <ToolHint />
      <Tooltip />
      <Ending />
    </section>
  );
}
