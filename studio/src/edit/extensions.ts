// How the text editor looks and behaves.

import { autocompletion, completeAnyWord, completeFromList } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { sparql } from "@codemirror/legacy-modes/mode/sparql";
import { turtle } from "@codemirror/legacy-modes/mode/turtle";
import { lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { nodeKinds } from "./vocabulary";

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
    { tag: [tags.propertyName, tags.keyword], color: "var(--accent)" },
    { tag: [tags.string, tags.atom], color: "var(--good)" },
    { tag: [tags.labelName, tags.number], color: "var(--warn)" },
    { tag: [tags.punctuation, tags.bracket], color: "var(--quiet)" },
  ]),
);

export const isYaml = (path: string) => /\.ya?ml$/i.test(path);

const nodeNames = completeFromList(
  [...nodeKinds].map(([label, { signature }]) => ({ label, detail: signature })),
);

function languageOf(path: string): Extension {
  if (/\.(rq|ru)$/i.test(path)) return StreamLanguage.define(sparql);
  if (/\.(ttl|trig)$/i.test(path)) return StreamLanguage.define(turtle);
  if (!isYaml(path)) return [];
  const override = [nodeNames, completeAnyWord];
  return [yaml(), autocompletion({ override, activateOnTyping: false, icons: false })];
}

export function extensionsFor(path: string, writable: boolean): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    bracketMatching(),
    highlightActiveLine(),
    highlighting,
    languageOf(path),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    EditorState.readOnly.of(!writable),
    EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
  ];
}
