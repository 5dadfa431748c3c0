import { Pause, Play, StepBack, StepForward } from "lucide-preact";
import { Timeline } from "../../cube/Timeline";
import { Button } from "../../ui/controls";
import { playOrPause } from "./keys";
import { player, solves } from "./session";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export function Transport() {
  const [animation, at, playing] = [player.animation.value, player.at.value, player.playing.value];
  const total = animation.turns.length;
  return (
    <fieldset class="transport" aria-label="Player" disabled={total === 0}>
      <Button kind="ghost" icon={StepBack} label="Step back" onClick={() => player.step(-1)} />
      <Button
        kind={solves.value && at < total ? "primary" : "plain"}
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        onClick={playOrPause}
      />
      <Button kind="ghost" icon={StepForward} label="Step forward" onClick={() => player.step(1)} />
      <div class="scrubber">
        <Timeline animation={animation} at={at} />
        <input
          type="range"
          aria-label="Moves done"
          max={total}
          value={at}
          onInput={(event) => player.jump(event.currentTarget.valueAsNumber)}
        />
      </div>
      <output aria-label="Move count" aria-live="off">
        {at} / {total}
      </output>
      <select
        aria-label="Speed"
        value={player.speed.value}
        onChange={(event) => (player.speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </fieldset>
  );
}
