import { Hash } from "lucide-preact";
import { useMemo } from "preact/hooks";

import { Empty, Field } from "../ui/controls";
import { arrows, drag } from "../ui/drag";
import type { Draft } from "./draft";
import { numbersOf, respell, stepOf, type Tunable } from "./yaml/numbers";

const pixelsAStep = 6;

function NumberRow({ draft, tunable }: { draft: Draft; tunable: Tunable }) {
  const { section, label, context, from, spelt } = tunable;
  const write = (old: string, value: number, continues = false) => {
    const insert = respell(spelt, value);
    if (insert !== old) draft.change([{ from, to: from + old.length, insert }], continues);
    return insert;
  };
  const stepped = (steps: number) => Number(spelt) + steps * stepOf(spelt);
  const scrub = (start: PointerEvent) => {
    let [written, begun] = [spelt, false];
    start.preventDefault();
    draft.select(from, tunable.to);
    drag(start, (now) => {
      written = write(written, stepped(Math.round((now.x - start.x) / pixelsAStep)), begun);
      begun ||= written !== spelt;
    });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const way = arrows[event.key]?.[1];
    if (way) write(spelt, stepped(-way));
  };
  return (
    <div class="line number" onKeyDown={onKeyDown}>
      <span class="grow" title="Drag sideways to change" onPointerDown={scrub}>
        {label}{" "}
        {context && (
          <code class="quiet">
            {context[0].length > 22 ? `…${context[0].slice(-20)}` : context[0]}
            <mark>{spelt}</mark>
            {context[1]}
          </code>
        )}
      </span>
      <Field
        label={`${section} › ${label}`}
        value={spelt}
        onCommit={(typed) =>
          typed.trim() && Number.isFinite(Number(typed)) && write(spelt, Number(typed))
        }
      />
    </div>
  );
}

export function Numbers({ draft }: { draft: Draft }) {
  const text = draft.text.value;
  const tunables = useMemo(() => numbersOf(text, draft.yaml.value), [text]);
  if (tunables.length === 0) return <Empty icon={Hash} title="This file has no numbers" />;
  return (
    <div class="scroll page">
      <div class="flowing">
        {[...new Set(tunables.map(({ section }) => section))].map((section) => (
          <section key={section}>
            <h4>{section}</h4>
            {tunables
              .filter((tunable) => tunable.section === section)
              .map((tunable, at) => (
                <NumberRow key={at} draft={draft} tunable={tunable} />
              ))}
          </section>
        ))}
      </div>
    </div>
  );
}
