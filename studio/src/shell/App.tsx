import { CircleAlert, CircleCheck } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { Edit } from "../edit/Edit";
import { unsaved } from "../edit/files";
import { Mind } from "../mind/Mind";
import { notice } from "../model/notices";
import { deskTab, deskWidth, sideTab, timeHeight } from "../model/preferences";
import { runId, state } from "../model/run";
import { Play } from "../play/Play";
import { Profile } from "../profile/Profile";
import { Time } from "../time/Time";
import { Button, Empty, Splitter, Tabs } from "../ui/controls";
import { Roster } from "../world/Roster";
import { World } from "../world/World";
import { Connection } from "./Connection";
import { Help } from "./Help";
import { TopBar } from "./TopBar";

/** Keeps a fault in one panel from taking the page, and unsaved edits, with it. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(console.error) as [unknown, () => void];
  if (!error) return children;
  return (
    <Empty icon={CircleAlert} title="This panel ran into a fault">
      <p>{String(error)}</p>
      <Button label="Try again" onClick={retry} />
    </Empty>
  );
}

function Side() {
  const chosen = sideTab.value;
  return (
    <aside class="panel side" aria-label={chosen}>
      <Tabs
        label="Side panel"
        names={["Agents", "Play"]}
        chosen={chosen}
        onChoose={(name) => (sideTab.value = name)}
      />
      <Guarded key={chosen}>{chosen === "Agents" ? <Roster /> : <Play />}</Guarded>
    </aside>
  );
}

function EditMark() {
  if (state.value?.applied === false)
    return <CircleAlert class="bad" size={13} aria-label="has errors" />;
  return unsaved.value.length > 0 ? <i class="dot" role="img" aria-label="unsaved" /> : null;
}

function Desk() {
  const chosen = deskTab.value;
  const Chosen = { Mind, Edit, Profile }[chosen];
  return (
    <section class="panel desk" aria-label={chosen} style={{ width: deskWidth.value }}>
      <Tabs
        label="Main panel"
        names={["Mind", "Edit", "Profile"]}
        chosen={chosen}
        onChoose={(name) => (deskTab.value = name)}
        marks={{ Edit: <EditMark /> }}
      />
      <Guarded key={chosen}>
        <Chosen />
      </Guarded>
    </section>
  );
}

function Notice() {
  const shown = notice.value;
  return (
    <div class="notices" role="status">
      {shown && (
        <p class="floating">
          {shown.good ? (
            <CircleCheck class="good" size={15} />
          ) : (
            <CircleAlert class="bad" size={15} />
          )}
          {shown.text}
        </p>
      )}
    </div>
  );
}

function Workspace() {
  return (
    <main>
      <div class="left">
        <div class="upper">
          <Side />
          <Guarded>
            <World />
          </Guarded>
        </div>
        <Splitter label="Height of the timeline" size={timeHeight} grows={[0, -1]} />
        <section class="panel time" aria-label="Time" style={{ height: timeHeight.value }}>
          <Guarded>
            <Time />
          </Guarded>
        </section>
      </div>
      <Splitter label="Width of the main panel" size={deskWidth} grows={[-1, 0]} />
      <Desk />
    </main>
  );
}

export function App() {
  return (
    <>
      <TopBar />
      <Connection />
      {runId.value !== undefined && <Workspace />}
      <Notice />
      <Help />
    </>
  );
}
