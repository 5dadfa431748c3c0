import { signal, useSignal } from "@preact/signals";
import { EyeOff, Repeat, Shuffle, Zap } from "lucide-preact";
import type { Pace, RobotKind, Run } from "../../api";
import { sentence } from "../../format";
import { isReady, SizeChoice } from "../../library";
import { Button, Choice } from "../../ui/controls";
import { RepeatDialog } from "./RepeatDialog";
import { mechanism, panel, ROBOT_NAMES, tell } from "./run";

const SPEEDS = [1, 2, 5, 10, 50].map((value) => ({ value, text: `${value}×` }));
const ROBOTS = Object.entries(ROBOT_NAMES).map(([value, text]) => ({ value: value as RobotKind, text }));
const PACES = (["careful", "normal", "quick"] satisfies Pace[]).map((value) => ({
  value,
  text: sentence(value),
}));
const TURNS = [
  ...[5, 10, 15].map((value) => ({ value, text: value, label: `${value} turns` })),
  { value: undefined, text: "Random" },
];
const MINDCUBER_SIZE = 3;

/** How many turns scramble the simulator's cube, if not enough to leave it random. */
const turns = signal<number>();

export function Controls({ run }: { run: Run }) {
  const { robot = "crane", size = 3 } = mechanism.value ?? {};
  const simulated = run.source === "simulator";
  const busy = run.busy || panel.value?.series?.running;
  const pace = panel.value?.pace ?? undefined;
  const choosingRounds = useSignal(false);
  const setUp = (robot: RobotKind, size: number) =>
    tell({
      order: "scramble",
      robot,
      size: robot === "mindcuber" ? MINDCUBER_SIZE : size,
      turns: turns.value,
    });
  return (
    <div class="card">
      {simulated && (
        <>
          <Choice
            label="Robot"
            options={ROBOTS}
            value={robot}
            disabled={busy}
            onChange={(to) => setUp(to, size)}
          />
          <SizeChoice
            value={size}
            disabled={busy}
            offered={(size) => isReady(size) && (robot === "crane" || size === MINDCUBER_SIZE)}
            onChange={(to) => setUp(robot, to)}
          />
          <Choice
            label="Turns"
            options={TURNS}
            value={turns.value}
            disabled={busy}
            onChange={(to) => {
              turns.value = to;
              setUp(robot, size);
            }}
          />
        </>
      )}
      {run.source !== "brick" && (
        <Choice
          label="Speed"
          options={SPEEDS}
          value={run.speed}
          onChange={(speed) => tell({ order: "speed", speed })}
        />
      )}
      {run.source !== "recording" && (
        <>
          <Choice
            label="Pace"
            options={PACES}
            value={pace}
            disabled={busy || !pace}
            onChange={(pace) => tell({ order: "pace", pace })}
          />
          <div class="row">
            <Button
              kind={run.step === "done" && simulated && !busy ? "primary" : "plain"}
              icon={Shuffle}
              disabled={busy || run.step === "absent"}
              onClick={() => setUp(robot, size)}
            >
              Scramble
            </Button>
            <Button icon={Repeat} disabled={busy || !pace} onClick={() => (choosingRounds.value = true)}>
              Repeat
            </Button>
          </div>
        </>
      )}
      {simulated && (
        <div class="row">
          <Button icon={Zap} disabled={!run.busy} onClick={() => tell({ order: "jam" })}>
            Cause a jam
          </Button>
          <Button icon={EyeOff} disabled={busy} onClick={() => tell({ order: "misread" })}>
            Misread
          </Button>
        </div>
      )}
      {choosingRounds.value && <RepeatDialog onClose={() => (choosingRounds.value = false)} />}
    </div>
  );
}
