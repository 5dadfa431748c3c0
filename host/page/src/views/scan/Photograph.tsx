import { useSignal } from "@preact/signals";
import { ImageUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { CameraFrame, Face, TrackerStage } from "../../api";
import { FACE_NAMES } from "../../cube/animation";
import { sentence } from "../../format";
import { isPupil } from "../../role";
import { inBackground, post } from "../../server";
import { Button } from "../../ui/controls";
import { camera, scan, tell } from "./state";

/** The live camera, or how the tracker finds the grid in one photo. */
export function Photograph({ face }: { face: Face }) {
  const [live, photo] = [camera.value, scan.value?.photos[face]];
  if (live) return <Viewfinder live={live} />;
  if (photo) return <Stages key={photo.picture} face={face} version={photo.picture} />;
  return (
    <div class="drop-zone">
      <ImageUp />
      <b>{isPupil ? "Take six photos of your cube" : "Drop six photos here"}</b>
      <p>
        One of each face, in any order and any way up.
        {!isPupil && " Names such as U.jpg or F.png are heeded."}
      </p>
    </div>
  );
}

function Viewfinder({ live: { picture, steadiness, repeats } }: { live: CameraFrame }) {
  return (
    <>
      <div class="picture">{picture && <img src={picture} alt="The camera's view" />}</div>
      <div class="steadiness">
        {repeats ? (
          <>
            <p>That looks like the {FACE_NAMES[repeats].toLowerCase()} face, which is taken.</p>
            <Button onClick={() => tell({ order: "insist" })}>It is another face</Button>
          </>
        ) : (
          <label>
            Hold it still <progress value={steadiness} />
          </label>
        )}
      </div>
    </>
  );
}

function Stages({ face, version }: { face: Face; version: string }) {
  const stages = useSignal<TrackerStage[]>([]);
  const chosen = useSignal<string | undefined>(undefined);
  useEffect(() => {
    const cancel = new AbortController();
    void inBackground(async () => {
      stages.value = await post("scan/stages", { face }, cancel.signal);
    });
    return () => cancel.abort();
  }, [face, version]);
  const shown = stages.value.find(({ name }) => name === chosen.value) ?? stages.value.at(-1);
  return (
    <>
      <div class="picture">
        <img src={shown?.picture ?? version} alt={`${FACE_NAMES[face]} face: ${shown?.name ?? "photo"}`} />
      </div>
      <p class="stage-caption">{shown?.caption}</p>
      <fieldset class="stages" aria-label="Stages of the tracker">
        {stages.value.map((stage) => (
          <button
            type="button"
            key={stage.name}
            aria-pressed={stage === shown}
            onClick={() => (chosen.value = stage.name)}
          >
            <img src={stage.picture} alt="" />
            {sentence(stage.name.replace("-", " "))}
          </button>
        ))}
      </fieldset>
    </>
  );
}
