// The files that are open, and keeping them in step with the disk and with the running brains.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { get, link, post } from "../api/client";
import type { Place, Saving, SourceFile } from "../api/types";
import { mind } from "../model/agent";
import { report, tell } from "../model/notices";
import { deskTab } from "../model/preferences";
import { pacer, pulled } from "../model/pull";
import { can, command, runId, state } from "../model/run";
import { Draft } from "./draft";

export const drafts = signal<Draft[]>([]);
export const unsaved = computed(() => drafts.value.filter((draft) => draft.isChanged.value));

const draftAt = (path: string | undefined) => drafts.value.find((draft) => draft.path === path);
export const isKnownFile = (path: string) => draftAt(path) !== undefined;

export const chosenPath = signal<string | undefined>(undefined);
const subjectPath = computed(
  () => mind.value?.nodes.findLast(({ parent }) => parent === null)?.where?.file,
);

/** Until the user chooses, the selected agent's brain, or else the first. */
export const openFile = computed(
  () =>
    draftAt(chosenPath.value) ??
    draftAt(subjectPath.value) ??
    drafts.value.find(({ path }) => path.includes(".brain.")) ??
    drafts.value[0],
);

export function reveal(where: Place): void {
  const draft = draftAt(where.file);
  if (!draft) return;
  batch(() => {
    chosenPath.value = where.file;
    deskTab.value = "Edit";
    draft.select(draft.offsetOf(where));
  });
}

const diskVersion = computed(() => `${runId.value}/${state.value?.files}`);
const onDisk = pulled(100, () => {
  void diskVersion.value;
  return can("files") ? () => get<SourceFile[]>("files") : null;
});

/** A file that the run no longer reads stays open while it has edits. */
function meetFiles(files: SourceFile[]) {
  const met = files.map((file) => {
    const known = draftAt(file.path);
    known?.meet(file);
    return known ?? new Draft(file, can("edit"));
  });
  drafts.value = [...met, ...unsaved.value.filter((draft) => !met.includes(draft))];
}

async function save(draft: Draft, stamp: string): Promise<void> {
  const [path, text] = [draft.path, draft.contents];
  const saving = await post<Saving>("save", { path, text, stamp });
  if (saving.error) return tell(`${path} was not saved: ${saving.error}`, false);
  if (saving.saved) {
    batch(() => {
      draft.base.value = { path, text, stamp: saving.stamp };
      draft.rival.value = null;
    });
    return tell(`Saved ${path}`);
  }
  meetFiles(await get<SourceFile[]>("files"));
  chosenPath.value = path;
  deskTab.value = "Edit";
  tell(`${path} was not saved: it has changed on disk`, false);
}

export async function saveAll(): Promise<void> {
  // What is being typed in a field counts once the field is left.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  for (const draft of unsaved.value) await save(draft, draft.base.value.stamp).catch(report);
}

export const overwrite = (draft: Draft, rival: SourceFile) =>
  save(draft, rival.stamp).catch(report);

const wantedDrafts = computed(() =>
  JSON.stringify(Object.fromEntries(unsaved.value.map((draft) => [draft.path, draft.contents]))),
);
const sentDrafts = signal("{}");
/** Whether the server has seen the latest edit. */
export const isSettled = computed(() => sentDrafts.value === wantedDrafts.value);

function applyEdits(): void {
  const pace = pacer(250);
  effect(() => {
    const wanted = wantedDrafts.value;
    if (link.value !== "open" || !can("edit") || !runId.value) return;
    pace(async () => {
      if (wanted !== "{}" || state.value?.drafts.length)
        await command("drafts", JSON.parse(wanted));
      sentDrafts.value = wanted;
    });
  });
}

const diagnosticsText = computed(() => JSON.stringify(state.value?.diagnostics ?? []));

function markDiagnostics(): void {
  effect(() => {
    void diagnosticsText.value;
    if (!isSettled.value) return;
    for (const draft of drafts.value) {
      untracked(() =>
        draft.mark(state.value?.diagnostics.filter(({ file }) => file === draft.path) ?? []),
      );
    }
  });
}

export function followFiles(): void {
  onDisk.subscribe((files) => files && batch(() => meetFiles(files)));
  applyEdits();
  markDiagnostics();
  addEventListener("beforeunload", (event) => {
    if (unsaved.value.length > 0) event.preventDefault();
  });
}
