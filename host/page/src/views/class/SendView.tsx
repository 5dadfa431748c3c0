import { signal, useSignal } from "@preact/signals";
import { Send, Shuffle } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { SendRequest } from "../../api";
import { frame, solvedFacelets } from "../../cube/animation";
import { paint, type Sticker } from "../../cube/colours";
import { Net } from "../../cube/Net";
import { Thumbnail } from "../../cube/Thumbnail";
import { sentence } from "../../format";
import { library, SizeChoice } from "../../library";
import { attempt, post } from "../../server";
import { Button, Choice } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { presentFacelets, scheme } from "../cube/session";

const KINDS = [
  { value: "cube" as const, text: "My cube", headline: "The Cube view's cube" },
  { value: "scramble" as const, text: "Scramble", headline: "Your scramble" },
  { value: "pattern" as const, text: "Pattern", headline: "A pattern" },
];
const MAX_NAME_LENGTH = 24;

/** Unlike the page's settings, it is never put in the browser's storage. */
const name = signal("");
const kind = signal<SendRequest["kind"]>("cube");
const size = signal(3);
const moves = signal("");
const pattern = signal("chequerboard");

function submission(): SendRequest {
  if (kind.value === "scramble") return { kind: "scramble", size: size.value, moves: moves.value };
  if (kind.value === "pattern") return { kind: "pattern", size: size.value, pattern: pattern.value };
  return { kind: "cube", facelets: presentFacelets.value, scheme: scheme.value };
}

async function preview(request: SendRequest, signal: AbortSignal): Promise<Sticker[]> {
  if (request.kind === "cube") return paint(request.facelets, request.scheme);
  const animation =
    request.kind === "pattern"
      ? await post("load", request, signal)
      : (await post("film", request, signal)).film;
  return paint(frame(animation, animation.turns.length));
}

export function SendView() {
  const stickers = useSignal(paint(solvedFacelets(3)));
  const problem = useSignal("");
  const place = useSignal<number | undefined>(undefined);
  const request = submission();
  useEffect(() => {
    const cancel = new AbortController();
    place.value = undefined;
    preview(request, cancel.signal).then(
      (shown) => {
        stickers.value = shown;
        problem.value = "";
      },
      (error) => {
        if (!cancel.signal.aborted) problem.value = error.message;
      },
    );
    return () => cancel.abort();
  }, [JSON.stringify(request)]);

  const send = async () => {
    place.value = (await post("class/send", { ...request, name: name.value })).place;
  };
  return (
    <>
      <section class="stage" aria-label="What you will send">
        <Heading
          topic="For the teacher"
          text={KINDS.find(({ value }) => value === kind.value)?.headline ?? ""}
        />
        <div class="preview">
          <Thumbnail stickers={stickers.value} label="Three of its faces" />
          <Net label="The cube to send" stickers={stickers.value} />
        </div>
      </section>
      <aside>
        <div class="card">
          <Choice label="Send" options={KINDS} value={kind.value} onChange={(to) => (kind.value = to)} />
          {kind.value !== "cube" && (
            <SizeChoice value={size.value} offered={() => true} onChange={(to) => (size.value = to)} />
          )}
          {kind.value === "scramble" && <ScrambleField />}
          {kind.value === "pattern" && <PatternField />}
          <label class="field">
            Name
            <input
              type="text"
              placeholder="If you like"
              autocomplete="off"
              maxLength={MAX_NAME_LENGTH}
              value={name}
              onInput={(event) => (name.value = event.currentTarget.value)}
            />
          </label>
          {problem.value && <p class="callout bad">{sentence(problem.value)}</p>}
          <Button
            kind="primary"
            icon={Send}
            once
            disabled={Boolean(problem.value || place.value)}
            onClick={() => attempt(send)}
          >
            Send to the teacher
          </Button>
          {place.value && (
            <p class="callout good" role="status">
              Sent. It is number {place.value} in the queue.
            </p>
          )}
        </div>
      </aside>
    </>
  );
}

function ScrambleField() {
  const draw = async () => {
    moves.value = await post("scramble", { size: size.value });
  };
  return (
    <>
      <textarea
        rows={3}
        aria-label="Moves"
        placeholder="R U R' U'"
        autocapitalize="characters"
        spellcheck={false}
        value={moves}
        onInput={(event) => (moves.value = event.currentTarget.value)}
      />
      <Button icon={Shuffle} onClick={() => attempt(draw)}>
        Random moves
      </Button>
    </>
  );
}

function PatternField() {
  return (
    <label class="field">
      Pattern
      <select value={pattern.value} onChange={(event) => (pattern.value = event.currentTarget.value)}>
        {library.value?.patterns.map((each) => (
          <option key={each} value={each}>
            {sentence(each)}
          </option>
        ))}
      </select>
    </label>
  );
}
