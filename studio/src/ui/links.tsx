import type { Place } from "../api/types";
import { isKnownFile, reveal } from "../edit/files";
import { seek } from "../model/run";

export function SourceLink({ where }: { where: Place | null | undefined }) {
  if (!where?.file) return null;
  const text = where.file.replace(/^.*\//, "") + (where.line ? `:${where.line}` : "");
  if (!isKnownFile(where.file)) return <span class="source">{text}</span>;
  return (
    <button class="link source" title="Open in the editor" onClick={() => reveal(where)}>
      {text}
    </button>
  );
}

export function TickLink({ tick }: { tick: number }) {
  return (
    <button class="link" title="Rewind to this tick" onClick={() => seek(tick)}>
      tick {tick}
    </button>
  );
}
