import { computed, signal, useSignal } from "@preact/signals";
import { ClipboardPaste, ExternalLink, Eye, Paintbrush, RotateCcw, SunDim, Undo2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Colour } from "../../api";
import { focusAt, looksSolved, phaseAt } from "../../cube/animation";
import { Cube3d } from "../../cube/Cube3d";
import { paint } from "../../cube/colours";
import { MoveCaption } from "../../cube/MoveCaption";
import { Net } from "../../cube/Net";
import { Palette } from "../../cube/Palette";
import { MoveList } from "../../cube/Timeline";
import { hasWebGl } from "../../cube/viewport";
import { plural, sentence } from "../../format";
import { SizeChoice } from "../../library";
import { route } from "../../route";
import { attempt } from "../../server";
import { dimming, remembered } from "../../settings";
import { Button, Toggle } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { FollowAlong, FollowButton } from "./follow/FollowAlong";
import { Keypad } from "./Keypad";
import { onClick, onKey } from "./keys";
import { twizzleLink } from "./links";
import { PasteDialog } from "./PasteDialog";
import { Solve } from "./Solve";
import * as cube from "./session";
import { Transport } from "./Transport";

const { painting, player, session, solves } = cube;

const seeThrough = remembered("see-through", false);
const brush = signal<Colour>("white");

const stickers = computed(() => {
  const focus =
    dimming.value && !painting.value ? focusAt(player.animation.value, player.at.value) : undefined;
  return paint(player.facelets.value, cube.scheme.value, focus);
});

const paintSticker = (sticker: number) => attempt(() => cube.paintSticker(sticker, brush.value));
const turn = (move: string) => attempt(() => cube.turn(move));

export function CubeView() {
  const pasting = useSignal(false);
  const { animation, problem, suspects } = session.value;
  const { size } = animation;
  const twizzle = twizzleLink(session.value, solves.value);

  // Before the view is drawn, so that no key is lost or turns the cube that the link replaces.
  useLayoutEffect(() => cube.open(route.value.query), [route.value]);
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    addEventListener("click", onClick);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("click", onClick);
      player.pause();
    };
  }, []);

  const unsolved = solves.value || problem ? undefined : "solve";
  const marked = player.at.value === 0 ? suspects : undefined;
  const handlers = painting.value ? { onPick: paintSticker } : { onTurn: turn };
  return (
    <>
      <section class="stage" aria-label="The cube">
        <Heading {...headline()} busy={Boolean(cube.search.value)}>
          <Toggle state={dimming} icon={SunDim}>
            Dim
          </Toggle>
          {hasWebGl.value && (
            <Toggle state={seeThrough} icon={Eye}>
              See through
            </Toggle>
          )}
        </Heading>
        <div class="cube-and-net">
          <Cube3d
            size={size}
            stickers={stickers}
            twist={player.twist}
            seeThrough={seeThrough}
            marked={marked}
            {...handlers}
          />
          {hasWebGl.value && (
            <Net label="The cube" stickers={stickers.value} marked={marked} onPick={handlers.onPick} />
          )}
        </div>
        <PresentMove />
        <Transport />
      </section>

      <aside>
        <div class="card">
          <SizeChoice
            value={size}
            offered={() => true}
            onChange={(size) => attempt(() => cube.reset(size))}
          />
          <Solve size={size} next={looksSolved(cube.presentFacelets.value) ? "scramble" : unsolved} />
          <div class="tools">
            <Button
              kind="ghost"
              icon={Undo2}
              disabled={!cube.canUndo.value}
              onClick={() => attempt(cube.undo)}
            >
              Undo
            </Button>
            <Button kind="ghost" icon={RotateCcw} onClick={() => attempt(() => cube.reset(size))}>
              Reset
            </Button>
            <Toggle state={painting} icon={Paintbrush}>
              Paint
            </Toggle>
            <Button kind="ghost" icon={ClipboardPaste} onClick={() => (pasting.value = true)}>
              Paste
            </Button>
            <a
              class="button ghost"
              href={twizzle}
              target="_blank"
              rel="noreferrer"
              title={twizzle ? "Open in Twizzle" : "Twizzle takes moves, so solve this cube first"}
            >
              <ExternalLink />
              Twizzle
            </a>
          </div>
          {painting.value ? <Paints /> : <Keypad size={size} />}
        </div>
        <div class="card grow">
          {problem && (
            <p class="callout bad" role="status">
              {sentence(problem)}
            </p>
          )}
          <FollowButton />
          {animation.turns.length > 0 ? (
            <MoveList animation={animation} at={player.begun.value} onSeek={(at) => player.seek(at)} />
          ) : (
            !problem && <Hints />
          )}
        </div>
      </aside>
      <FollowAlong />
      {pasting.value && <PasteDialog size={size} onClose={() => (pasting.value = false)} />}
    </>
  );
}

function headline() {
  const { animation, problem } = session.value;
  const phase = phaseAt(animation, player.at.value);
  const say = (topic: string, text: string) => ({ topic, text });
  if (cube.search.value) return say("Searching", "Looking for a solution");
  if (problem) return say("No moves can solve this", "An impossible cube");
  if (painting.value) return say("Painting", "Pick a colour, then tap stickers");
  if (phase)
    return say(
      `Phase ${animation.chapters.indexOf(phase) + 1} of ${animation.chapters.length}`,
      phase.caption,
    );
  if (!looksSolved(player.facelets.value)) return say("Scrambled", "Solve it, or have a go");
  return solves.value
    ? say("Done", `Solved in ${plural(animation.turns.length, "move")}`)
    : say("Solved", "Mix it up");
}

function Paints() {
  const hasBlack = Object.values(cube.scheme.value).includes("black");
  return (
    <>
      <Palette brush={brush} scheme={cube.scheme.value} facelets={cube.presentFacelets.value} />
      <Button kind="ghost" pressed={hasBlack} onClick={() => attempt(() => cube.setBlack(!hasBlack))}>
        My cube has black stickers
      </Button>
    </>
  );
}

/** The turn under way, or else the one just made. */
function PresentMove() {
  const turn = player.animation.value.turns[player.begun.value - 1];
  return turn ? <MoveCaption turn={turn} /> : <p class="move-caption" />;
}

function Hints() {
  return (
    <ul class="hints">
      <li>Drag a sticker to turn its layer, or the background to look around.</li>
      <li>
        Type a turn, such as <kbd>R</kbd>. The arrow keys and <kbd>Z</kbd> rotate the whole cube.
      </li>
    </ul>
  );
}
