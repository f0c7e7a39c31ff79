import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import {
  EditorState,
  Transaction,
  type StateCommand,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal, type Signal } from "@preact/signals";

import type { Diagnostic, Place, SourceFile } from "../api/types";
import { extensionsFor } from "./extensions";
import { difference, parse, type Splice } from "./yaml/splice";

const byteOrderMark = "\uFEFF";
const plain = (text: string) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** A file as it is being edited. Every kind of edit changes its text, so they share one history. */
export class Draft {
  readonly path: string;
  /** The version that the edits were made to. */
  readonly base: Signal<SourceFile>;
  /** A later version on disk, which the user has yet to take or to overwrite. */
  readonly rival = signal<SourceFile | null>(null);
  readonly editor: Signal<EditorState>;
  /** Set while the text is on the page. */
  view: EditorView | undefined;

  private readonly doc = computed(() => this.editor.value.doc);
  readonly text = computed(() => this.doc.value.toString());
  readonly yaml = computed(() => parse(this.text.value));
  readonly isChanged = computed(() => this.text.value !== plain(this.base.value.text));

  constructor(file: SourceFile, writable: boolean) {
    this.path = file.path;
    this.base = signal(file);
    const extensions = extensionsFor(file.path, writable);
    this.editor = signal(EditorState.create({ doc: plain(file.text), extensions }));
  }

  /** With the byte order mark and the line ends that the file had. */
  get contents(): string {
    const { text } = this.base.value;
    const body = this.text.value.replaceAll("\n", /\r\n?|\n/.exec(text)?.[0] ?? "\n");
    return text.startsWith(byteOrderMark) ? byteOrderMark + body : body;
  }

  readonly dispatch = (transaction: Transaction): void => {
    this.view?.update([transaction]);
    this.editor.value = transaction.state;
  };

  private update(spec: TransactionSpec) {
    this.dispatch(this.editor.peek().update(spec));
  }

  run(command: StateCommand): void {
    command({ state: this.editor.peek(), dispatch: this.dispatch });
  }

  /** With `continues`, one undo takes back this change and the one before, as in a drag. */
  change(changes: Splice[], continues = false): void {
    const [first] = changes;
    if (!first || this.editor.peek().readOnly) return;
    this.update({
      changes,
      // The history joins whatever continues a composition.
      annotations: continues
        ? Transaction.userEvent.of("input.type.compose")
        : isolateHistory.of("before"),
      effects: EditorView.scrollIntoView(first.from),
    });
  }

  select(from: number, to = from): void {
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.update({ selection: { anchor: to, head: from }, effects });
  }

  offsetOf({ line, column }: Place): number {
    const { doc } = this.editor.peek();
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
  }

  mark(diagnostics: Diagnostic[]): void {
    const state = this.editor.peek();
    const marks = diagnostics.map((diagnostic) => {
      const { severity, message, hint } = diagnostic;
      const from = this.offsetOf(diagnostic);
      const to = state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to);
      return { from, to, severity, message: hint ? `${message}; ${hint}` : message };
    });
    this.update(setDiagnostics(state, marks));
  }

  /** Takes note of what is on disk now. Edits are never dropped for it. */
  meet(file: SourceFile): void {
    if (file.stamp === this.base.value.stamp) this.rival.value = null;
    else if (this.isChanged.value && plain(file.text) !== this.text.value) this.rival.value = file;
    else this.take(file);
  }

  /** Replaces the text with the file's; undo brings it back. */
  take(file: SourceFile): void {
    batch(() => {
      const changes = difference(this.text.value, plain(file.text));
      this.update({ changes, annotations: isolateHistory.of("full") });
      this.base.value = file;
      this.rival.value = null;
    });
  }
}
