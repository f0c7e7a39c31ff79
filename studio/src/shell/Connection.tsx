import { KeyRound, Unplug } from "lucide-preact";

import { link, takeToken } from "../api/client";
import { unsaved } from "../edit/files";

export function Connection() {
  const edits = unsaved.value.length > 0 && " Your unsaved edits are kept.";
  if (link.value === "lost") {
    return (
      <div class="banner bad" role="alert">
        <Unplug size={15} />
        <span>
          <b>Wits is not answering.</b> Studio will reconnect when it is back.{edits}
        </span>
      </div>
    );
  }
  if (link.value !== "refused") return null;
  return (
    <div class="banner warn" role="alert">
      <KeyRound size={15} />
      <span>
        <b>This run has a new token.</b> Open the address that Wits printed, or paste it here.
        {edits}
      </span>
      <input
        aria-label="Address with token"
        placeholder={`${location.origin}/#token=…`}
        onInput={(event) => takeToken(event.currentTarget.value)}
      />
    </div>
  );
}
