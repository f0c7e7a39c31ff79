// The built-in nodes, as the brain schema describes them.

import { definitions } from "../../../schemas/brain.schema.json";

export interface NodeKind {
  signature: string;
  children: "none" | "one" | "many";
  /** The names of the arguments that have no default. */
  required: string[];
}

function kindOf(signature: string): NodeKind {
  const parameters = /\((.*)\)/.exec(signature)?.[1]?.split(", ") ?? [];
  const one = signature.endsWith("with a child") ? "one" : "none";
  return {
    signature,
    children: signature.endsWith("with children") ? "many" : one,
    required: parameters.filter((parameter) => /^\w+$/.test(parameter)),
  };
}

export const nodeKinds = new Map(
  Object.entries(definitions.builtin.properties).map(([name, { description }]) => [
    name,
    kindOf(description),
  ]),
);
nodeKinds.set("utility", kindOf("utility() with children"));
nodeKinds.set("states", kindOf("states() with children"));

/** Fields that stand beside a node without saying which it is. */
export const sideFields = new Set([
  ...["if", "name", "rank", "weight", "do", "with", "parameters", "importance", "<<"],
  ...Object.keys(definitions.option.properties),
]);

const samples: Record<string, string | undefined> = {
  duration: "1s",
  condition: "true",
  if: "true",
};

/** The shortest text of a new node, which the user then fills in. */
export function templateOf(name: string): string {
  if (name === "states") return "{states: {idle: {update: {wait: 1s}}}}";
  const kind = nodeKinds.get(name);
  if (!kind) return name;
  const [first] = kind.required;
  const argument = first && (samples[first] ?? first);
  if (kind.children === "none") return argument ? `{${name}: ${argument}}` : name;
  return argument ? `{${name}: ${argument}, do: [succeed]}` : `{${name}: [succeed]}`;
}
