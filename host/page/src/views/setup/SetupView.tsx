import { Check, Save, Square, Undo2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { SetupState } from "../../api";
import { link } from "../../route";
import { Button } from "../../ui/controls";
import { Cables } from "./Cables";
import { Camera } from "./Camera";
import { Connect } from "./Connect";
import { FirstSolve } from "./FirstSolve";
import { Fit } from "./Fit";
import { currentStep, isBusy, isDone, type Step, setup, steps, tell, useHeldRequest } from "./state";

const TITLES: Record<Step, string> = {
  connect: "Connect",
  cables: "Cables",
  camera: "Camera",
  fit: "Fit",
  solve: "First solve",
};
const WITH_A_ROBOT = { cables: Cables, camera: Camera, fit: Fit, solve: FirstSolve };

const stop = () => tell({ order: "stop" });

export function SetupView() {
  useHeldRequest("setup/attend");
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && stop();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const [state, step] = [setup.value, currentStep.value];
  if (!state) return null;
  const View = step === "connect" ? undefined : WITH_A_ROBOT[step];
  return (
    <>
      <StepBar state={state} />
      {View && state.draft ? <View state={state} draft={state.draft} /> : <Connect state={state} />}
    </>
  );
}

function StepBar({ state: { draft } }: { state: SetupState }) {
  return (
    <div class="card step-bar">
      <ol aria-label="Steps">
        {steps.value.map((step, index) => (
          <li key={step}>
            <a
              href={draft || step === "connect" ? link("setup", { step }) : undefined}
              aria-current={step === currentStep.value ? "step" : undefined}
            >
              <b class={isDone(step) ? "done" : ""}>
                {isDone(step) ? <Check aria-label="Done" /> : index + 1}
              </b>
              {TITLES[step]}
            </a>
          </li>
        ))}
      </ol>
      {draft && !draft.isSaved && (
        <>
          <Button
            kind="ghost"
            icon={Undo2}
            disabled={isBusy.value}
            onClick={() => tell({ order: "discard" })}
          >
            Undo
          </Button>
          <Button icon={Save} disabled={isBusy.value} onClick={() => tell({ order: "save" })}>
            Save
          </Button>
        </>
      )}
      <Button kind="danger" icon={Square} onClick={stop}>
        Stop
      </Button>
    </div>
  );
}
