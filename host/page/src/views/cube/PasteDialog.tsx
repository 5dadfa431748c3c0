import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence } from "../../format";
import { library } from "../../library";
import { Button, Choice } from "../../ui/controls";
import { load, turn } from "./session";

const KINDS = {
  Moves: { example: "R U R' U'   (R U)6   [F, R]   3Rw2", use: turn },
  Facelets: { example: "UUUUUUUUU RRRRRRRRR FFFFFFFFF …", use: (facelets: string) => load({ facelets }) },
};
type Kind = keyof typeof KINDS;

export function PasteDialog({ size, onClose }: { size: number; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const kind = useSignal<Kind>("Moves");
  const text = useSignal("");
  const refusal = useSignal("");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => dialog.current?.close();
  const finish = (change: Promise<void>) => change.then(close, (error) => (refusal.value = error.message));
  return (
    <dialog ref={dialog} class="card" aria-label="Paste" onClose={onClose}>
      <Choice
        label="What have you got?"
        options={(["Moves", "Facelets"] as const).map((value) => ({ value, text: value }))}
        value={kind.value}
        onChange={(value) => (kind.value = value)}
      />
      <textarea
        autofocus
        rows={4}
        spellcheck={false}
        aria-label={kind.value}
        placeholder={KINDS[kind.value].example}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      {refusal.value && (
        <p class="callout bad" role="alert">
          {sentence(refusal.value)}
        </p>
      )}
      <div class="row">
        <Button onClick={close}>Cancel</Button>
        <Button kind="primary" onClick={() => finish(KINDS[kind.value].use(text.value))}>
          Use these {kind.value.toLowerCase()}
        </Button>
      </div>
      <Choice
        label="Or start from a pattern"
        options={(library.value?.patterns ?? []).map((value) => ({ value, text: sentence(value) }))}
        value={undefined}
        onChange={(pattern) => finish(load({ pattern, size }))}
      />
    </dialog>
  );
}
