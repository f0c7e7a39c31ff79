import type { Figure, Frame } from "../api/frame";
import type { Kind, Point, Scene, Shape } from "../api/types";
import { themeColor } from "../model/preferences";
import { roundUp, words } from "../ui/format";
import type { Camera } from "./camera";
import type { Heat } from "./layers";

const turn = Math.PI * 2;
/** With more walkers than this in view, each is drawn plainly. */
const mostInDetail = 1200;

type Label = [across: number, down: number, halfWidth: number];

export type Ink = "text" | "accent" | "good" | "bad";

/** Draws one picture of the stage. Its methods take metres, and draw in pixels. */
export class Painter {
  private readonly zoom: number;
  private readonly left: number;
  private readonly top: number;
  private readonly ground: string;
  private readonly text = themeColor("text");
  private readonly labels: Label[] = [];

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly view: { width: number; height: number },
    camera: Camera,
    private readonly scene: Scene,
    private readonly isDark: boolean,
  ) {
    this.zoom = camera.zoom;
    this.left = view.width / 2 - camera.x * camera.zoom;
    this.top = view.height / 2 - camera.z * camera.zoom;
    this.ground = (!isDark && scene.color) || themeColor("ground");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    pen.lineJoin = pen.lineCap = "round";
    pen.font = `500 11px ${getComputedStyle(pen.canvas).fontFamily}`;
    pen.textAlign = "center";
  }

  private x(metres: number) {
    return this.left + metres * this.zoom;
  }

  private y(metres: number) {
    return this.top + metres * this.zoom;
  }

  sees(x: number, z: number, { radius, size }: Shape): boolean {
    const margin = (radius || Math.max(size[0], size[1])) * this.zoom + 8;
    const [across, down] = [this.x(x), this.y(z)];
    const { width, height } = this.view;
    return across > -margin && across < width + margin && down > -margin && down < height + margin;
  }

  private trace(x: number, z: number, { radius, size }: Shape, least = 1, grown = 0) {
    const [across, down] = [this.x(x), this.y(z)];
    if (radius > 0 || size[0] === 0) {
      const reach = Math.max(radius * this.zoom, least) + grown;
      this.pen.moveTo(across + reach, down);
      this.pen.arc(across, down, reach, 0, turn);
    } else {
      const [width, height] = [size[0] * this.zoom + grown * 2, size[1] * this.zoom + grown * 2];
      this.pen.roundRect(across - width / 2, down - height / 2, width, height, this.zoom / 5);
    }
  }

  private fill(color: string, alpha = 1) {
    this.pen.globalAlpha = alpha;
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  private stroke(color: string, width: number, alpha = 1, dashes: number[] = []) {
    this.pen.globalAlpha = alpha;
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width;
    this.pen.setLineDash(dashes);
    this.pen.stroke();
  }

  /** One that would cover an earlier label is left out. */
  private label(text: string, across: number, down: number) {
    const half = Math.min(this.pen.measureText(text).width, 160) / 2 + 2;
    const covers = ([x, y, other]: Label) =>
      Math.abs(x - across) < half + other && Math.abs(y - down) < 12;
    if (this.labels.some(covers)) return;
    this.labels.push([across, down, half]);
    Object.assign(this.pen, { globalAlpha: 1, lineWidth: 3, fillStyle: this.text });
    this.pen.setLineDash([]);
    this.pen.strokeStyle = this.ground;
    this.pen.strokeText(text, across, down, 160);
    this.pen.fillText(text, across, down, 160);
  }

  map(): void {
    const { pen, scene, view } = this;
    pen.beginPath();
    if (scene.size) {
      pen.roundRect(this.left, this.top, scene.size[0] * this.zoom, scene.size[1] * this.zoom, 4);
    } else {
      pen.rect(-1, -1, view.width + 2, view.height + 2);
    }
    this.fill(this.ground);
    this.stroke(this.text, 1, 0.25);
    pen.save();
    pen.clip();
    this.grid();
    pen.restore();
    pen.globalAlpha = this.isDark ? 0.3 : 1;
    let inked: string | undefined;
    for (const obstacle of scene.obstacles) {
      const { at, color, radius } = obstacle;
      if (!this.sees(at[0], at[1], obstacle)) continue;
      if (color !== inked) pen.fillStyle = (inked = color) || "#999";
      const side = radius * this.zoom * 2;
      if (side > 0 && side < 3) {
        pen.fillRect(this.x(at[0]) - side / 2, this.y(at[1]) - side / 2, side, side);
      } else {
        pen.beginPath();
        this.trace(at[0], at[1], obstacle);
        pen.fill();
      }
    }
  }

  private grid() {
    const gap = gridMetres(this.zoom) * this.zoom;
    const { width, height } = this.view;
    this.pen.beginPath();
    for (let at = this.left % gap; at < width; at += gap) this.pen.rect(at, 0, 1, height);
    for (let at = this.top % gap; at < height; at += gap) this.pen.rect(0, at, width, 1);
    this.fill(this.text, 0.045);
  }

  heat({ image, x, z, cell, columns, rows }: Heat): void {
    const side = cell * this.zoom;
    this.pen.globalAlpha = 1;
    this.pen.drawImage(image, this.x(x), this.y(z), columns * side, rows * side);
  }

  objects(figures: Figure[], kind: Kind, alpha: number): void {
    this.pen.beginPath();
    for (const { x, z } of figures) this.trace(x, z, kind, 2);
    this.fill(kind.color, alpha * (this.isDark ? 0.5 : 1));
    this.stroke(this.isDark ? kind.color : this.text, 1, alpha * (this.isDark ? 0.9 : 0.35));
  }

  objectNames(figures: Figure[], kind: Kind): void {
    const [width, height] = kind.radius > 0 ? [kind.radius * 2, kind.radius * 2] : kind.size;
    const side = Math.max(width, height) * this.zoom;
    if (figures.length > (side >= 26 ? 40 : side >= 10 ? 2 : 0)) return;
    const isGround = width * this.zoom > 300 && height * this.zoom > 24;
    for (const { x, z } of figures)
      this.label(words(kind.name), this.x(x), this.y(z - height / 2) + (isGround ? 14 : -4));
  }

  /** All of one kind and one action. `crowd` is how many walkers are in view. */
  walkers(figures: Figure[], kind: Kind, color: string, alpha: number, crowd: number): void {
    const { pen } = this;
    if (crowd > mostInDetail) {
      const side = Math.max(kind.radius * this.zoom * 2, 2.5);
      Object.assign(pen, { globalAlpha: alpha, fillStyle: color });
      for (const { x, z } of figures)
        pen.fillRect(this.x(x) - side / 2, this.y(z) - side / 2, side, side);
      return;
    }
    // A drop that points the way it faces.
    const radius = walkerRadius(kind, this.zoom);
    pen.beginPath();
    for (const { x, z, facing } of figures) {
      const [across, down] = [this.x(x), this.y(z)];
      pen.moveTo(across + Math.cos(facing) * radius * 1.7, down + Math.sin(facing) * radius * 1.7);
      pen.arc(across, down, radius, facing + 0.95, facing - 0.95);
      pen.closePath();
    }
    this.fill(color, alpha);
    const isFirst = kind === this.scene.kinds.find(({ part }) => part === "walker");
    this.stroke(this.isDark ? this.text : kind.color, isFirst ? 0.8 : 2, alpha * 0.85);
  }

  actionNames(figures: Figure[], kind: Kind, name: string): void {
    if (kind.radius * this.zoom < 5) return;
    const below = walkerRadius(kind, this.zoom) + 15;
    for (const { x, z } of figures) this.label(name, this.x(x), this.y(z) + below);
  }

  trails(figures: Figure[], frames: Frame[], color: string): void {
    this.pen.beginPath();
    for (const figure of figures) {
      this.pen.moveTo(this.x(figure.x), this.y(figure.z));
      for (let at = frames.length - 1; at >= 0; at--) {
        const earlier = frames[at]?.same(figure);
        if (earlier) this.pen.lineTo(this.x(earlier.x), this.y(earlier.z));
      }
    }
    this.stroke(color, 1.25, 0.45);
  }

  cones(figures: Figure[], kind: Kind, alpha: number): void {
    const color = themeColor("accent");
    this.pen.beginPath();
    for (const { x, z, facing } of figures) {
      for (const { range, angle } of kind.cones) {
        const half = (Math.min(angle, 360) / 720) * turn;
        const start = angle < 360 ? 0 : range;
        this.pen.moveTo(this.x(x - Math.cos(facing) * start), this.y(z - Math.sin(facing) * start));
        this.pen.arc(this.x(x), this.y(z), range * this.zoom, facing - half, facing + half);
        this.pen.closePath();
      }
    }
    this.fill(color, alpha);
    this.stroke(color, 1, alpha * 3);
  }

  route(points: Point[], isAhead: boolean): void {
    this.pen.beginPath();
    for (const [x, z] of points) this.pen.lineTo(this.x(x), this.y(z));
    this.stroke(themeColor("accent"), 2, isAhead ? 1 : 0.5, isAhead ? [2, 5] : []);
    const goal = points.at(-1);
    if (!isAhead || !goal) return;
    this.pen.beginPath();
    this.pen.arc(this.x(goal[0]), this.y(goal[1]), 3.5, 0, turn);
    this.fill(themeColor("accent"));
  }

  ring(x: number, z: number, kind: Kind, ink: Ink): void {
    this.pen.beginPath();
    this.trace(x, z, kind, 3.5, kind.part === "walker" ? 6 : 3);
    this.stroke(this.ground, 4);
    this.stroke(themeColor(ink), 2);
  }

  /** What a click would place. A dashed outline says that it would be refused. */
  ghost([x, z]: Point, kind: Kind | undefined, allowed: boolean): void {
    this.pen.beginPath();
    this.trace(x, z, kind ?? { name: "", color: "", radius: 0, size: [0, 0] }, 8);
    if (kind) this.fill(kind.color, 0.6);
    this.stroke(themeColor(allowed ? "good" : "bad"), 2, 1, allowed ? [] : [5, 5]);
  }
}

const walkerRadius = (kind: Kind, zoom: number) => Math.max(kind.radius * zoom, 3.4);

export const gridMetres = (zoom: number) => roundUp(48 / zoom);
