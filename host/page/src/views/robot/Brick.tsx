import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp, Square, Undo2 } from "lucide-preact";
import type { Run } from "../../api";
import { isPupil } from "../../role";
import { singlePress } from "../../ui/controls";
import { notice } from "../../ui/Notice";
import { panel, tell } from "./run";

const ARROWS = [
  { key: "up", label: "Up key", Icon: ChevronUp },
  { key: "left", label: "Left key", Icon: ChevronLeft },
  { key: "right", label: "Right key", Icon: ChevronRight },
  { key: "down", label: "Down key", Icon: ChevronDown },
] as const;

const BACK =
  "On a real brick, the back key ends Cuber at once, and the motors lose their zero. To end a run, press Stop.";

/** The EV3 brick: its screen, its light, and its keys. The centre one starts and stops a run. */
export function Brick({ run, inviting }: { run: Run; inviting: boolean }) {
  const { picture, text, light } = run.lcd;
  const takesKeys = Boolean(panel.value?.pace);
  const pressCentre = singlePress(() =>
    tell(run.busy ? { order: "stop" } : takesKeys ? { order: "press", key: "centre" } : { order: "start" }),
  );
  return (
    <section class="brick" aria-label="The brick">
      <div class="lcd">{picture && <img src={picture} alt={text} />}</div>
      <div class={`pad ${light} ${inviting && !isPupil ? "inviting" : ""}`}>
        <button
          type="button"
          class="centre"
          disabled={isPupil || run.step === "absent"}
          onClick={pressCentre}
          aria-label="Centre button"
        >
          {run.busy ? <Square /> : "Go"}
        </button>
        <button
          type="button"
          class="back"
          disabled={isPupil}
          onClick={() => (notice.value = BACK)}
          aria-label="Back key"
        >
          <Undo2 />
        </button>
        {ARROWS.map(({ key, label, Icon }) => (
          <button
            type="button"
            key={key}
            style={{ gridArea: key }}
            disabled={run.busy || !takesKeys}
            onClick={() => tell({ order: "press", key })}
            aria-label={label}
          >
            <Icon />
          </button>
        ))}
      </div>
    </section>
  );
}
