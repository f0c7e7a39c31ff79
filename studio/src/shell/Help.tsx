import { X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { helpOpen } from "../model/preferences";
import { Button } from "../ui/controls";

const sheet: Record<string, [keys: string, meaning: string][]> = {
  World: [
    ["Click", "Select, or use the command in hand"],
    ["Right click|Esc", "Put the command down, or deselect"],
    ["W|A|S|D", "Pan; dragging does too"],
    ["Wheel|+|-", "Zoom"],
    ["0", "Show the whole map"],
    ["F", "Follow the selected agent"],
    ["Enter", "Click the middle of the map, when it has the focus"],
    ["Q|E", "Previous or next kind to place"],
  ],
  Time: [
    ["Space", "Run or pause"],
    [",|.", "One tick back or on"],
    ["<|>", "One second back or on"],
    ["[|]", "Slower or faster"],
    ["L", "Back to now"],
  ],
  Panels: [
    ["1|2|3|4|5", "Agents, Play, Mind, Edit, Profile"],
    ["/", "Find agents"],
    ["↑|↓|←|→", "Move through a tree, or move a curve's point"],
  ],
  Edit: [
    ["Ctrl S", "Save"],
    ["Ctrl Z|Ctrl Y", "Undo, redo"],
    ["Alt ↑|Alt ↓", "Move a node among its siblings"],
    ["Alt ←|Alt →", "Move it out of its parent, or into the node above"],
    ["Delete", "Delete a node, or a curve's point"],
    ["Ctrl Space", "Complete a name"],
  ],
};

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = helpOpen.value;
  const close = () => (helpOpen.value = false);
  useEffect(() => (open ? dialog.current?.showModal() : dialog.current?.close()), [open]);
  return (
    <dialog ref={dialog} class="help" aria-label="Keys" onClose={close}>
      <header>
        <h2>Keys</h2>
        <Button bare label="Close" icon={X} onClick={close} />
      </header>
      <div class="sheet">
        {Object.entries(sheet).map(([title, rows]) => (
          <section key={title}>
            <h4>{title}</h4>
            {rows.map(([keys, meaning]) => (
              <p key={keys}>
                <span>
                  {keys.split("|").map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </span>
                {meaning}
              </p>
            ))}
          </section>
        ))}
      </div>
    </dialog>
  );
}
