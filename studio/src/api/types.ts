// The forms in tools/server/studio/openapi.yaml.

export type Point = [x: number, z: number];

export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  message: string;
  hint?: string;
  count?: number;
}

export interface Breakpoint {
  brain?: string;
  node?: number;
  when?: string;
  agent?: number;
  error?: string;
}

export type Capability =
  "control" | "restart" | "rewind" | "breakpoints" | "play" | "files" | "edit" | "profile";

export interface State {
  run: string;
  name: string;
  source: "scene" | "recording" | "game";
  can: Capability[];
  first_tick: number;
  tick: number;
  tick_seconds: number;
  paused: boolean;
  speed: number;
  profiling: boolean;
  step_ms: number;
  ending: string | null;
  stop: { breakpoint: number; agent: number | null } | null;
  breakpoints: Breakpoint[];
  files: string;
  drafts: string[];
  applied: boolean;
  diagnostics: Diagnostic[];
  faults: Diagnostic[];
}

export interface Control {
  paused?: boolean;
  speed?: number;
  step?: number;
  restart?: true;
  watch?: number | null;
  profile?: boolean;
  breakpoints?: Breakpoint[];
}

export interface Shape {
  name: string;
  color: string;
  radius: number;
  size: Point;
}

export interface Kind extends Shape {
  part: "walker" | "object" | "offstage";
  brain: string | null;
  cones: { range: number; angle: number }[];
  motives: { name: string; max: number }[];
  traits: string[];
  beliefs: boolean;
}

export type Argument = boolean | number | string | Point;

export interface Parameter {
  name: string;
  about: string;
  type: "bool" | "int" | "float" | "point" | "kind" | "agent";
  min: number | null;
  max: number | null;
  kinds: string[];
  default: Argument | null;
  optional: boolean;
}

export interface Command {
  name: string;
  about: string;
  group: string;
  deed: "nothing" | "spawn" | "change" | "remove";
  parameters: Parameter[];
}

export interface Receipt {
  refusal: string | null;
  reason: string;
  price: number;
  agent: number | null;
}

export interface Scene {
  revision: number;
  size: Point | null;
  color: string;
  obstacles: (Shape & { at: Point })[];
  kinds: Kind[];
  actions: { name: string; color: string }[];
  influence: string[];
  purse: string | null;
  commands: Command[];
}

export interface Values {
  tick: number;
  metrics: Record<string, number | null>;
  globals: Record<string, string>;
}

export interface Span {
  action: string;
  from: number;
  to: number;
}

export interface History {
  complete: boolean;
  spans: Span[];
  ticks: number[];
  series: Record<string, (number | null)[]>;
  trail?: (Point | null)[];
}

export interface SourceFile {
  path: string;
  text: string;
  stamp: string;
}

export interface Saving {
  saved: boolean;
  stamp: string;
  error?: string;
}

export interface QueryAnswer {
  results?: {
    head: { vars?: string[] };
    boolean?: boolean;
    results?: { bindings: Record<string, { type: string; value: string } | undefined>[] };
  };
  triples?: string;
  error?: string;
}
