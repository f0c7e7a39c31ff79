// The forms of explanations and profiles in docs/why.md.

import type { Place, Point } from "./types";

export interface Term {
  text: string;
  value: string;
  key: number | null;
  change?: {
    by: "nobody" | "host" | "faculty" | "node" | "job" | "message";
    tick: number;
    text: string;
    where: Place | null;
    because: Reason[];
  };
}

export interface Table {
  title: string;
  columns: string[];
  rows: string[][];
  left_out: number;
}

export interface Factor {
  text: string;
  node: number;
  output: number | null;
  input?: number | null;
  from?: number | null;
  to?: number | null;
  curve?: string;
  samples?: (number | null)[];
}

export interface Score {
  option: string;
  node: number;
  target: number | null;
  score: number | null;
  chosen: boolean;
  verdict: string;
  factors: Factor[];
  terms: Term[];
}

export interface Plan {
  state: "idle" | "thinking" | "waiting" | "running";
  steps: { text: string }[];
  next: number;
  why: string;
}

export interface Reason {
  topic: string;
  text: string;
  depth: number;
  node: number | null;
  where: Place | null;
  tick: number | null;
  holds?: boolean;
  terms?: Term[];
  tables?: Table[];
  scores?: Score[];
  plan?: Plan;
}

export interface Explanation {
  tick?: number;
  summary?: string;
  reasons?: Reason[];
  error?: string;
}

export interface BrainNode {
  node: number;
  parent: number | null;
  kind: string;
  title: string;
  where: Place | null;
}

export type Standing = "unseen" | "running" | "succeeded" | "failed" | "skipped" | "halted";

export interface MindNode extends BrainNode {
  is: Standing;
  tick: number | null;
  reasons: Reason[];
  now: Reason[];
}

export interface Mind {
  brain: string;
  nodes: MindNode[];
  keys: Term[];
}

export interface AgentReport {
  tick?: number;
  mind?: Mind;
  path?: Point[];
  error?: string;
}

export interface NodeProfile extends BrainNode {
  behavior: string;
  ticks: number;
  succeeded: number;
  failed: number;
  halted: number;
  own_seconds: number;
  total_seconds: number;
}

export interface BrainProfile {
  brain: string;
  agent_ticks: number;
  seconds: number;
  nodes: NodeProfile[];
  never_ran: number[];
}

export interface Profile {
  steps: number;
  sample: number;
  brains: BrainProfile[];
}
