import { useSignal } from "@preact/signals";
import {
  ArrowLeftRight,
  Camera,
  CameraOff,
  Dices,
  FlipHorizontal2,
  ImageUp,
  RotateCcw,
  RotateCw,
  TriangleAlert,
  Undo2,
  WandSparkles,
} from "lucide-preact";
import type { Face, Photo } from "../../api";
import { FACE_NAMES, FACES } from "../../cube/animation";
import { isPupil } from "../../role";
import { Button } from "../../ui/controls";
import { Words } from "../../ui/Words";
import { TakePhoto } from "../class/photos";
import { camera, isAimed, scan, select, selected, takeSamples, tell, upload } from "./state";

/** What a dragged tile carries. */
const TILE = "application/x-cuber-face";

/** The six photos on the net, and the ways to get them. */
export function Sources() {
  const { photos = {}, canUndo, byHand } = scan.value ?? {};
  const [face, live, count] = [selected.value, camera.value, Object.keys(photos).length];
  const [photo, name] = [photos[face], FACE_NAMES[face].toLowerCase()];
  const swapping = useSignal(false);
  const press = (pressed: Face) => {
    if (swapping.value && pressed !== face) void tell({ order: "swap", faces: [face, pressed] });
    swapping.value = false;
    select(pressed);
  };
  return (
    <>
      <fieldset class="photo-net" aria-label="Faces">
        {FACES.map((each) => (
          <Tile key={each} face={each} photo={photos[each]} onPress={() => press(each)} />
        ))}
        {photo && (
          <>
            <div class="tile-tools">
              <Button
                kind="ghost"
                icon={RotateCw}
                label={`Turn ${name}`}
                onClick={() => tell({ order: "turn", face })}
              />
              <Button
                kind="ghost"
                icon={ArrowLeftRight}
                label={`Swap ${name}`}
                pressed={swapping.value || undefined}
                onClick={() => (swapping.value = !swapping.value)}
              />
              <Button
                kind="ghost"
                icon={FlipHorizontal2}
                label="Flip"
                onClick={() => tell({ order: "flip" })}
              />
            </div>
            <div class="tile-tools retake">
              <Button kind="ghost" onClick={() => tell({ order: "forget", face })}>
                Retake {name}
              </Button>
            </div>
          </>
        )}
      </fieldset>
      {swapping.value && photo && <p class="callout note">Tap the face to swap it with.</p>}
      {photo?.problem && (
        <p class="callout bad">
          <Words text={photo.problem} />
        </p>
      )}
      <div class="row">
        {isPupil ? (
          <TakePhoto isNext={count < FACES.length} onTake={upload} />
        ) : (
          <Button icon={live ? CameraOff : Camera} onClick={() => tell({ order: live ? "off" : "film" })}>
            {live ? "Stop camera" : "Camera"}
          </Button>
        )}
        <label class="button plain">
          <ImageUp />
          Photos
          <input
            class="unseen"
            type="file"
            accept="image/jpeg,image/png,image/webp,image/heic,.heic,.heif"
            multiple
            onChange={({ currentTarget }) => {
              void upload(currentTarget.files);
              currentTarget.value = "";
            }}
          />
        </label>
      </div>
      {count === 0 && (
        <Button
          kind={isPupil ? "plain" : "primary"}
          icon={Dices}
          disabled={Boolean(live)}
          onClick={takeSamples}
        >
          Try sample photos
        </Button>
      )}
      {(count > 0 || canUndo) && (
        <div class="row">
          <Button
            kind="ghost"
            icon={RotateCcw}
            disabled={count === 0}
            onClick={() => tell({ order: "forget" })}
          >
            Start again
          </Button>
          <Button kind="ghost" icon={Undo2} disabled={!canUndo} onClick={() => tell({ order: "undo" })}>
            Undo
          </Button>
        </div>
      )}
      {byHand && scan.value?.reading?.problem && (
        <Button icon={WandSparkles} onClick={() => tell({ order: "arrange" })}>
          Arrange them for me
        </Button>
      )}
    </>
  );
}

/** Takes a dropped file, or another tile to change places with. */
function Tile({ face, photo, onPress }: { face: Face; photo?: Photo; onPress: () => void }) {
  const transform = photo && `rotate(${photo.turns * 90}deg) scaleX(${photo.mirrored ? -1 : 1})`;
  return (
    <button
      type="button"
      style={{ gridArea: face }}
      aria-label={`${FACE_NAMES[face]} face`}
      aria-pressed={face === selected.value && (isAimed.value || Boolean(photo))}
      draggable={Boolean(photo)}
      onClick={onPress}
      onDragStart={(event) => event.dataTransfer?.setData(TILE, face)}
      onDrop={(event) => {
        event.preventDefault();
        event.stopPropagation();
        const other = FACES.find((each) => each === event.dataTransfer?.getData(TILE));
        if (!other) void upload(event.dataTransfer?.files, face);
        else if (other !== face) void tell({ order: "swap", faces: [other, face] });
      }}
    >
      {photo && <img src={photo.picture} alt="" draggable={false} style={{ transform }} />}
      <span class={photo ? "photo-label" : ""}>{FACE_NAMES[face]}</span>
      {photo?.problem && <TriangleAlert />}
    </button>
  );
}
