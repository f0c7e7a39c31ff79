import { X } from "lucide-preact";
import { isMap, isScalar, isSeq, type Pair, type YAMLMap } from "yaml";

import { Button, Field } from "../ui/controls";
import type { Draft } from "./draft";
import { nodeKinds } from "./vocabulary";
import type { Item } from "./yaml/outline";
import * as yaml from "./yaml/splice";

/** A list or a map is taken as it is typed; anything else gets the quotes that it needs. */
const valueText = (typed: string, inFlow: boolean) =>
  /^([[{].*[\]}]|\*\w+)$/.test(typed) ? typed : yaml.scalarText(typed, inFlow);

function Entry({ draft, map, pair }: { draft: Draft; map: YAMLMap; pair: Pair }) {
  const text = draft.text.value;
  const name = yaml.keyOf(pair);
  const value = isScalar(pair.value)
    ? (pair.value.source ?? "").trim()
    : yaml.flowOf(text, pair.value);
  const set = (typed: string) =>
    draft.change([yaml.setValue(text, pair, valueText(typed.trim(), map.flow === true))]);
  return (
    <div class="line">
      <span class="name" title={name}>
        {name}
      </span>
      {value.includes("\n") ? (
        <button
          class="link grow"
          onClick={() => {
            draft.select(yaml.startOf(pair.value));
            draft.view?.focus();
          }}
        >
          Edit its lines below
        </button>
      ) : (
        <Field label={name} value={value} onCommit={set} />
      )}
      <Button
        bare
        label={`Remove ${name}`}
        icon={X}
        disabled={map.items.length === 1}
        onClick={() => draft.change([yaml.remove(text, map, map.items.indexOf(pair))])}
      />
    </div>
  );
}

/** The arguments and the other fields of a node. */
export function Fields({ draft, item }: { draft: Draft; item: Item }) {
  const text = draft.text.value;
  const { node, nest, label, role } = item;
  const isNest = (pair: Pair) => nest !== undefined && (pair === nest || pair.value === nest);
  const isShown = (pair: Pair) =>
    !isNest(pair) &&
    !item.children.some(({ role, from }) => role === "phase" && from === yaml.startOf(pair));
  const add = (typed: string) => {
    const [, name, given] = /^\s*(\w+)\s*:\s*(.*\S)\s*$/.exec(typed) ?? [];
    if (!name || !given) return;
    const value = valueText(given, !isMap(node) || node.flow === true);
    if (isMap(node)) return draft.change(yaml.setField(text, node, name, value));
    const isBeside = isSeq(node) || ["if", "weight", "rank", "name"].includes(name);
    const body = yaml.flowOf(text, node);
    const wrapped = isBeside
      ? `{${name}: ${value}, do: ${body}}`
      : `{${body}: {${name}: ${value}}}`;
    draft.change([yaml.replace(text, node, wrapped)]);
  };
  const signature = nodeKinds.get(label)?.signature;
  const takesFields = isMap(node) || (role === "node" && !(isSeq(node) && !node.flow));
  return (
    <section class="fields" aria-label="Fields">
      <h4>{role === "node" ? label : `${role} ${label}`}</h4>
      {role === "node" && signature?.includes("(") && <p class="quiet">{signature}</p>}
      {isScalar(node) && (
        <div class="line">
          <span class="name">runs</span>
          <Field
            label="runs"
            list="node-names"
            value={label}
            onCommit={(typed) => draft.change([yaml.replace(text, node, valueText(typed, true))])}
          />
        </div>
      )}
      {isMap(node) &&
        node.items
          .filter(isShown)
          .map((pair) => <Entry key={yaml.keyOf(pair)} draft={draft} map={node} pair={pair} />)}
      {takesFields && (
        <Field
          label="Add a field"
          placeholder="Add a field, as if: hungry"
          value=""
          onCommit={add}
        />
      )}
    </section>
  );
}
