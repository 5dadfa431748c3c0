import type { Signal } from "@preact/signals";
import type { Colour, Scheme } from "../api";
import { sentence } from "../format";
import { COLOURS, initial, labelOf } from "./colours";

/** The six colours to paint with, each with the number of stickers that have it. */
export function Palette({
  brush,
  scheme,
  facelets,
}: {
  brush: Signal<Colour>;
  scheme: Scheme;
  facelets: string;
}) {
  // Colours keep their places, although painting may change their labels.
  const colours = (Object.keys(COLOURS) as Colour[]).filter((colour) =>
    Object.values(scheme).includes(colour),
  );
  return (
    <fieldset class="palette" aria-label="Colour to paint with">
      {colours.map((colour) => {
        const face = labelOf(scheme, colour);
        const used = [...facelets].filter((letter) => letter === face).length;
        return (
          <button
            type="button"
            key={colour}
            aria-label={sentence(colour)}
            aria-pressed={labelOf(scheme, brush.value) === face}
            onClick={() => (brush.value = colour)}
          >
            <span style={{ background: COLOURS[colour] }}>{initial(colour)}</span>
            <small class={used === facelets.length / 6 ? "" : "wrong"}>{used}</small>
          </button>
        );
      })}
    </fieldset>
  );
}
