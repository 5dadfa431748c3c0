import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence } from "../../format";
import { library } from "../../library";
import { Button, Choice } from "../../ui/controls";
import { load, turn, turnFromSolved } from "./session";

const KINDS = {
  Moves: {
    format:
      "R turns the right face clockwise, R' back and R2 twice; U, F, D, L and B are the other faces. Rw takes two layers.",
    example: (size: number) => `R U R' U'  (R U2)3  [F, R]${size > 3 ? "  Rw2" : ""}`,
  },
  Facelets: {
    format:
      "One letter for each sticker: W R G Y O B for the colours (K for black), or U R F D L B. Give the top, right, front, bottom, left and back faces, each row by row as the unfolded cube shows it.",
    example: (size: number) => [..."WRGYOB"].map((colour) => colour.repeat(size * size)).join(" "),
  },
};
type Kind = keyof typeof KINDS;

const STARTS = [
  { value: false, text: "A solved cube" },
  { value: true, text: "The cube as it is" },
];

export function PasteDialog({ size, onClose }: { size: number; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const kind = useSignal<Kind>("Moves");
  const adds = useSignal(false);
  const text = useSignal("");
  const refusal = useSignal("");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => dialog.current?.close();
  const finish = (change: Promise<void>) => change.then(close, (error) => (refusal.value = error.message));
  const use = () => {
    if (kind.value === "Facelets") return load({ facelets: text.value, unchecked: true });
    return adds.value ? turn(text.value) : turnFromSolved(text.value);
  };
  return (
    <dialog ref={dialog} class="card" aria-label="Paste" onClose={onClose}>
      <Choice
        label="What have you got?"
        options={(["Moves", "Facelets"] as const).map((value) => ({ value, text: value }))}
        value={kind.value}
        onChange={(value) => (kind.value = value)}
      />
      <p class="quiet">{KINDS[kind.value].format}</p>
      <textarea
        autofocus
        rows={3}
        spellcheck={false}
        aria-label={kind.value}
        placeholder={KINDS[kind.value].example(size)}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      {kind.value === "Moves" && (
        <Choice
          label="Make them on"
          options={STARTS}
          value={adds.value}
          onChange={(to) => (adds.value = to)}
        />
      )}
      {refusal.value && (
        <p class="callout bad" role="alert">
          {sentence(refusal.value)}
        </p>
      )}
      <div class="row">
        <Button onClick={close}>Cancel</Button>
        <Button kind="primary" onClick={() => finish(use())}>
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
