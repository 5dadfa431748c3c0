import { ArrowRight } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { ReadingState } from "../../api";
import { FACE_NAMES } from "../../cube/animation";
import { plural, sentence, sizeName } from "../../format";
import { isPupil } from "../../role";
import { Button, Choice } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { notice } from "../../ui/Notice";
import { Words } from "../../ui/Words";
import { Clusters, ProfileChoice, SaveProfile } from "./Calibrate";
import { Check, Choices, Remarks, Verdict } from "./Check";
import { Photograph } from "./Photograph";
import { Sources } from "./Sources";
import { camera, STEPS, scan, selected, upload, uploading, wantedStep } from "./state";

function verdict({ problem, doubtful, size, choices }: ReadingState): string {
  if (!problem) return `A real ${sizeName(size)} cube`;
  if (choices.length > 0) return choices.length > 1 ? "Which of these is your cube?" : "Is this your cube?";
  return doubtful.length > 0
    ? `${plural(doubtful.length, "sticker")} to look at`
    : "No real cube looks like this";
}

function photoHeadline(): string {
  if (uploading.value) return "Looking for the grid";
  if (camera.value) return sentence(camera.value.prompt);
  const taken = scan.value?.photos[selected.value];
  return taken
    ? `How the grid is found on the ${FACE_NAMES[selected.value].toLowerCase()} face`
    : "Show Cuber a cube";
}

function goTo(step: (typeof STEPS)[number]): void {
  wantedStep.value = step;
  notice.value = undefined;
}

export function ScanView() {
  const { reading, colours, problem } = scan.value ?? {};
  const open = { Photos: true, Check: Boolean(reading), Calibrate: Boolean(colours) };
  const step = open[wantedStep.value] ? wantedStep.value : reading ? "Check" : "Photos";
  const checked = step === "Check" && reading;
  const learnt = step === "Calibrate" && colours;
  const refusal = problem ?? reading?.problem;

  useLayoutEffect(() => {
    const onDrop = ({ dataTransfer }: DragEvent) => dataTransfer?.files.length && upload(dataTransfer.files);
    addEventListener("drop", onDrop);
    return () => removeEventListener("drop", onDrop);
  }, []);

  return (
    <>
      <section class="stage" aria-label="The scan">
        <Heading
          busy={uploading.value}
          topic={`Step ${STEPS.indexOf(step) + 1} of ${STEPS.length}`}
          text={
            checked ? verdict(checked) : learnt ? "Six colours, as this camera sees them" : photoHeadline()
          }
        />
        {checked &&
          (checked.choices.length > 0 ? <Choices reading={checked} /> : <Check reading={checked} />)}
        {learnt && <Clusters colours={learnt} />}
        {step === "Photos" && <Photograph face={selected.value} />}
      </section>
      <aside>
        <div class="card grow steps">
          <Choice
            label="Step"
            options={STEPS.map((value) => ({ value, text: value, disabled: !open[value] }))}
            value={step}
            onChange={goTo}
          />
          {checked && <Verdict reading={checked} />}
          {checked && !colours && (
            <p class="quiet">
              {checked.problem
                ? "Calibrate opens once this is a cube to trust."
                : "These photos are too unclear to calibrate from. Scan a solved cube in even light."}
            </p>
          )}
          {learnt && <SaveProfile colours={learnt} />}
          {step === "Photos" && (
            <>
              <Sources />
              {refusal && (
                <p class="callout bad" role="status">
                  <Words text={refusal} />
                </p>
              )}
              {reading ? (
                <Button kind="primary" icon={ArrowRight} onClick={() => goTo("Check")}>
                  {reading.choices.length > 0 ? "Pick your cube" : "Check the colours"}
                </Button>
              ) : (
                <p class="quiet">
                  {isPupil
                    ? "Hold the camera square to a face, with the whole face in the picture."
                    : "To calibrate, scan a solved cube in the light of the room, then go on to step 3."}
                </p>
              )}
              {reading && <Remarks reading={reading} />}
            </>
          )}
          {!checked && <ProfileChoice />}
        </div>
      </aside>
    </>
  );
}
