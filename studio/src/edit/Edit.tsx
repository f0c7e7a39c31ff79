import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import {
  Check,
  CircleAlert,
  Ellipsis,
  FileX,
  Lock,
  Redo2,
  Save,
  TriangleAlert,
  Undo2,
  Zap,
} from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import type { Diagnostic } from "../api/types";
import { toolsHeight } from "../model/preferences";
import { can, state } from "../model/run";
import { Button, Empty, Splitter, Tabs } from "../ui/controls";
import { figure } from "../ui/format";
import { SourceLink } from "../ui/links";
import { CurveList } from "./CurveList";
import type { Draft } from "./draft";
import { isYaml } from "./extensions";
import { chosenPath, drafts, isSettled, openFile, overwrite, saveAll, unsaved } from "./files";
import { Nodes } from "./Nodes";
import { Numbers } from "./Numbers";

const tool = signal<"Nodes" | "Curves" | "Numbers">("Nodes");

function Text({ draft }: { draft: Draft }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const state = draft.editor.peek();
    const view = new EditorView({
      state,
      parent: holder.current ?? undefined,
      dispatch: draft.dispatch,
      scrollTo: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }),
    });
    draft.view = view;
    return () => {
      if (draft.view === view) draft.view = undefined;
      view.destroy();
    };
  }, [draft]);
  return <div ref={holder} class="text" />;
}

function Standing({ draft }: { draft: Draft }) {
  const [Icon, text, tone] = !can("edit")
    ? [Lock, "Read only", ""]
    : !isSettled.value
      ? [Ellipsis, "Applying", ""]
      : state.value?.applied === false
        ? [CircleAlert, "Not applied", "bad"]
        : !draft.isChanged.value
          ? [Check, "Saved", ""]
          : [Zap, "Live, not saved", "warn"];
  return (
    <span class={`badge ${tone}`} role="status" aria-label="Edits">
      <Icon size={12} />
      {text}
    </span>
  );
}

function Toolbar({ draft }: { draft: Draft }) {
  const editor = draft.editor.value;
  return (
    <header class="line strip">
      <select
        aria-label="File"
        value={draft.path}
        onChange={(event) => (chosenPath.value = event.currentTarget.value)}
      >
        {drafts.value.map(({ path, isChanged }) => (
          <option key={path} value={path}>
            {path + (isChanged.value ? " •" : "")}
          </option>
        ))}
      </select>
      <Standing draft={draft} />
      <span class="grow" />
      <Button
        bare
        label="Undo"
        keys="Ctrl Z"
        icon={Undo2}
        disabled={undoDepth(editor) === 0}
        onClick={() => draft.run(undo)}
      />
      <Button
        bare
        label="Redo"
        keys="Ctrl Y"
        icon={Redo2}
        disabled={redoDepth(editor) === 0}
        onClick={() => draft.run(redo)}
      />
      <Button
        label="Revert"
        disabled={!draft.isChanged.value}
        onClick={() => draft.take(draft.rival.value ?? draft.base.value)}
      />
      <Button
        primary
        label={unsaved.value.length > 1 ? "Save all" : "Save"}
        keys="Ctrl S"
        icon={Save}
        disabled={unsaved.value.length === 0}
        onClick={saveAll}
      />
    </header>
  );
}

function Conflict({ draft }: { draft: Draft }) {
  const rival = draft.rival.value;
  if (!rival) return null;
  return (
    <div class="banner warn" role="alert">
      <TriangleAlert size={15} />
      <span>
        <b>This file changed on disk</b> while you were editing it.
      </span>
      <Button label="Take theirs" onClick={() => draft.take(rival)} />
      <Button label="Overwrite with mine" onClick={() => overwrite(draft, rival)} />
    </div>
  );
}

function Tools({ draft }: { draft: Draft }) {
  const Chosen = { Nodes, Curves: CurveList, Numbers }[tool.value];
  return (
    <div class="workbench" style={{ height: toolsHeight.value }}>
      <Tabs
        label="Editing tools"
        names={["Nodes", "Curves", "Numbers"]}
        chosen={tool.value}
        onChoose={(name) => (tool.value = name)}
      />
      {draft.yaml.value.errors.length > 0 ? (
        <Empty title="The text is not valid YAML">
          <p>Mend it below, or undo the last change.</p>
        </Empty>
      ) : (
        <Chosen key={draft.path} draft={draft} />
      )}
    </div>
  );
}

function Entry({ problem }: { problem: Diagnostic }) {
  const { severity, message, hint, count } = problem;
  const Icon = severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <li>
      <Icon class={severity === "error" ? "bad" : "warn"} size={13} aria-label={severity} />
      <span>
        {message}
        {hint && <span class="quiet">; {hint}</span>}
        {count !== undefined && <span class="quiet"> (while running, {figure(count)}×)</span>}
      </span>
      <SourceLink where={problem} />
    </li>
  );
}

function Problems() {
  const { diagnostics = [], faults = [], applied } = state.value ?? {};
  if (diagnostics.length + faults.length === 0) return null;
  return (
    <ul class="scroll problems" aria-label="Problems">
      {[...diagnostics, ...faults].map((problem, at) => (
        <Entry key={at} problem={problem} />
      ))}
      {!applied && <li class="quiet">The agents keep the last brains that loaded.</li>}
    </ul>
  );
}

export function Edit() {
  const draft = openFile.value;
  if (!draft) {
    return (
      <>
        <Empty icon={FileX} title="There are no files to edit">
          <p>This run does not say which files its brains were read from.</p>
        </Empty>
        <Problems />
      </>
    );
  }
  return (
    <>
      <Toolbar draft={draft} />
      <Conflict draft={draft} />
      {isYaml(draft.path) && can("edit") && (
        <>
          <Tools draft={draft} />
          <Splitter label="Height of the tools" size={toolsHeight} grows={[0, 1]} />
        </>
      )}
      <Text draft={draft} />
      <Problems />
    </>
  );
}
