import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { sparql } from "@codemirror/legacy-modes/mode/sparql";
import { EditorView, keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import { Play } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { post } from "../api/client";
import type { Table } from "../api/insight";
import type { QueryAnswer } from "../api/types";
import { highlighting } from "../edit/extensions";
import { subjectIndex } from "../model/agent";
import { pulled } from "../model/pull";
import { shownTick } from "../model/run";
import { Button, Problem } from "../ui/controls";
import { DetailTable } from "./details";

const mostRows = 300;
const query = signal("SELECT * WHERE { ?subject ?predicate ?object } LIMIT 100");

/** The query is asked again as time goes on, or back. */
const answer = pulled(1000, () => {
  const body = { agent: subjectIndex.value, query: query.value, tick: shownTick() ?? undefined };
  return body.agent === undefined ? null : () => post<QueryAnswer>("query", body);
});

function tableOf({ results, triples }: QueryAnswer): Table {
  const columns = results?.head.vars ?? [];
  const rows =
    results?.boolean !== undefined
      ? [[String(results.boolean)]]
      : (results?.results?.bindings.map((row) => columns.map((name) => row[name]?.value ?? "")) ??
        (triples ?? "").split("\n").flatMap((line) => (line ? [[line]] : [])));
  return {
    title: "Answer",
    columns: columns.map((name) => `?${name}`),
    rows: rows.slice(0, mostRows),
    left_out: Math.max(rows.length - mostRows, 0),
  };
}

export function Beliefs() {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const submit = () => {
    query.value = editor.current?.state.doc.toString() ?? "";
    return true;
  };
  useEffect(() => {
    editor.current = new EditorView({
      parent: holder.current ?? undefined,
      doc: query.value,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        history(),
        StreamLanguage.define(sparql),
        highlighting,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "SPARQL query" }),
      ],
    });
    return () => editor.current?.destroy();
  }, []);
  const told = answer.value;
  return (
    <section aria-label="Beliefs">
      <div class="line query">
        <div ref={holder} class="grow" />
        <Button primary label="Ask" keys="Ctrl Enter" icon={Play} onClick={submit} />
      </div>
      {told?.error ? (
        <Problem>{told.error}</Problem>
      ) : (
        told && <DetailTable table={tableOf(told)} />
      )}
    </section>
  );
}
