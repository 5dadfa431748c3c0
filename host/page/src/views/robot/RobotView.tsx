import { Pause, Play, Square, SunDim } from "lucide-preact";
import type { Run } from "../../api";
import { FACE_NAMES } from "../../cube/animation";
import { Cube3d } from "../../cube/Cube3d";
import { MoveCaption } from "../../cube/MoveCaption";
import { Timeline } from "../../cube/Timeline";
import { clock, sentence } from "../../format";
import { isPupil } from "../../role";
import { dimming } from "../../settings";
import { Button, Figure, Toggle } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { Brick } from "./Brick";
import { Controls } from "./Controls";
import { Mechanism } from "./Mechanism";
import { Notes } from "./Notes";
import { Rescue } from "./Rescue";
import { panel, perception, run, tell } from "./run";
import { Seen } from "./Seen";
import { twin, twinStickers } from "./twin";

const SOURCES = { simulator: "Simulated robot", brick: "Real robot", recording: "Recording" };

export function RobotView() {
  const now = run.value;
  if (!now) return null;
  const refused = now.busy ? undefined : panel.value?.rescue;
  return (
    <>
      {refused ? <Rescue key={refused.readings.join()} scan={refused} run={now} /> : <Stage run={now} />}
      <aside>
        <Brick run={now} inviting={!now.busy && !refused && now.step !== "done" && now.step !== "absent"} />
        {!isPupil && <Controls run={now} />}
      </aside>
      <Seen />
    </>
  );
}

function Stage({ run }: { run: Run }) {
  const headline = isPupil && run.step === "ready" ? "waiting for the teacher" : run.headline;
  const stoppable = run.busy || run.source === "brick" || panel.value?.series?.running;
  return (
    <section class={`stage watching ${run.step}`} aria-label="The robot">
      <Heading
        topic={`${SOURCES[run.source]} · ${run.paused ? "paused" : run.step}`}
        text={sentence(headline)}
      >
        <Toggle state={dimming} icon={SunDim}>
          Dim
        </Toggle>
        {!isPupil && run.source !== "brick" && (
          <Button
            icon={run.paused ? Play : Pause}
            label={run.paused ? "Carry on" : "Pause"}
            once
            disabled={!run.busy}
            onClick={() => tell({ order: "pause", paused: !run.paused })}
          />
        )}
        {!isPupil && (
          <Button kind="danger" icon={Square} disabled={!stoppable} onClick={() => tell({ order: "stop" })}>
            Stop
          </Button>
        )}
      </Heading>
      <div class="machine">
        <Mechanism />
      </div>
      <Twin looking={run.step === "scanning"} />
      <Notes run={run} />
      <Progress run={run} />
    </section>
  );
}

/** The twin, with the newest photo over it while the robot looks at the cube. */
function Twin({ looking }: { looking: boolean }) {
  const face = perception.value?.latest;
  const photo = looking && face ? perception.value?.photos[face] : undefined;
  return (
    <div class="twin">
      <Cube3d size={twin.animation.value.size} stickers={twinStickers} twist={twin.twist} />
      {photo && face && (
        <figure>
          <img src={photo} alt="" />
          <figcaption>{FACE_NAMES[face]} face</figcaption>
        </figure>
      )}
    </div>
  );
}

function Progress({ run }: { run: Run }) {
  const animation = twin.animation.value;
  const turn = run.step === "turning" ? animation.turns[run.begun - 1] : undefined;
  const more = run.complete || animation.turns.length === 0 ? "" : "+";
  return (
    <>
      <div class="progress">
        {turn ? <MoveCaption turn={turn} /> : <p class="move-caption" />}
        {run.recoveries > 0 && (
          <Figure label={run.recoveries === 1 ? "recovery" : "recoveries"}>{run.recoveries}</Figure>
        )}
        <Figure label="moves">
          {run.turned} / {animation.turns.length}
          {more}
        </Figure>
        {run.secondsLeft === null ? (
          <Figure label="robot time">{clock(run.seconds)}</Figure>
        ) : (
          <Figure label="time left">
            {clock(run.secondsLeft)}
            {more}
          </Figure>
        )}
      </div>
      <Timeline animation={animation} at={run.turned} />
    </>
  );
}
