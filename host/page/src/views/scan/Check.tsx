import { signal } from "@preact/signals";
import { Box, CheckCheck } from "lucide-preact";
import type { Colour, Face, ReadingState } from "../../api";
import { initials, labelOf, paint, raw } from "../../cube/colours";
import { Net } from "../../cube/Net";
import { Palette } from "../../cube/Palette";
import { link } from "../../route";
import { Button } from "../../ui/controls";
import { Words } from "../../ui/Words";
import { tell } from "./state";

const brush = signal<Colour>("white");

/** What the camera read beside what it was taken for, which a click corrects. */
export function Check({ reading }: { reading: ReadingState }) {
  return (
    <div class="nets">
      <div>
        <h3>What the camera saw</h3>
        <Net label="Raw colours" stickers={reading.readings.map(raw)} marked={reading.doubtful} />
      </div>
      <div>
        <h3>What Cuber reads</h3>
        <Net
          label="Resolved cube"
          stickers={paint(reading.facelets, reading.scheme)}
          marked={reading.doubtful}
          onPick={(sticker) =>
            tell({ order: "correct", sticker, face: labelOf(reading.scheme, brush.value) })
          }
        />
      </div>
    </div>
  );
}

/** The cubes that the photos can be arranged into, the likeliest first. */
export function Choices({ reading }: { reading: ReadingState }) {
  return (
    <div class="cube-choices">
      {reading.choices.map(({ facelets, scheme }, choice) => (
        <button
          type="button"
          key={choice}
          aria-label={`Cube ${choice + 1}`}
          onClick={() => tell({ order: "choose", choice })}
        >
          <Net label={`Cube ${choice + 1}`} stickers={paint(facelets, scheme)} />
        </button>
      ))}
    </div>
  );
}

export function Remarks({ reading }: { reading: ReadingState }) {
  return reading.remarks.length > 0 ? <p class="callout note">{reading.remarks.join(" ")}</p> : null;
}

/** A link to the same cube, in its own colours, in the Cube view. */
function cubeLink({ size, facelets, western, scheme }: ReadingState): string {
  const renamed = { ...scheme };
  for (const [at, label] of [...western].entries()) renamed[label as Face] = scheme[facelets[at] as Face];
  return link("cube", { size, start: western, colours: initials(renamed) });
}

export function Verdict({ reading }: { reading: ReadingState }) {
  const { problem, legal, hold, facelets, scheme, choices } = reading;
  return (
    <>
      <p class={`callout ${problem ? "bad" : "good"}`} role="status">
        <Words text={problem ?? "every piece is there once, and moves can solve this cube."} />
      </p>
      <Remarks reading={reading} />
      {choices.length > 0 ? (
        <p class="quiet">Compare them with your cube where its faces meet, and tap the right one.</p>
      ) : (
        <>
          <p class="quiet">To correct a sticker, pick its colour and tap it. Round stickers are in doubt.</p>
          <Palette brush={brush} scheme={scheme} facelets={facelets} />
        </>
      )}
      {problem && legal && (
        <Button kind="primary" icon={CheckCheck} onClick={() => tell({ order: "confirm" })}>
          These colours are right
        </Button>
      )}
      {!problem && (
        <>
          <p>{hold}</p>
          <a class="button primary" href={cubeLink(reading)}>
            <Box />
            Solve this cube
          </a>
        </>
      )}
    </>
  );
}
