import { useSignal } from "@preact/signals";
import { Play, Undo2 } from "lucide-preact";
import type { Colour, Face, RefusedScan, Run } from "../../api";
import { labelOf, paint } from "../../cube/colours";
import { Net } from "../../cube/Net";
import { Palette } from "../../cube/Palette";
import { sentence } from "../../format";
import { Button } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { asSeen } from "./readings";
import { tell } from "./run";

/** A refused scan, to correct so that the robot can go on. Give it the scan as its key. */
export function Rescue({ scan, run }: { scan: RefusedScan; run: Run }) {
  const brush = useSignal<Colour>("white");
  const corrections = useSignal<Record<number, Face>>({});
  const facelets = [...scan.facelets].map((face, sticker) => corrections.value[sticker] ?? face).join("");
  const marked = scan.doubtful.filter((sticker) => !corrections.value[sticker]);
  return (
    <section class="stage rescue" aria-label="The refused scan">
      <Heading topic="Scan refused · leave the cube where it is" text="Correct the stickers, and go on" />
      {run.remark && (
        <p class="callout bad" role="status">
          {sentence(run.remark)}
        </p>
      )}
      <div class="rescue-nets">
        <div>
          <h3>What the robot saw</h3>
          <Net label="What the robot saw" stickers={asSeen(scan.readings)} marked={marked} />
        </div>
        <div>
          <h3>Pick a colour and tap a sticker. Round ones are in doubt</h3>
          <Net
            label="The cube to go on with"
            stickers={paint(facelets, scan.scheme)}
            marked={marked}
            onPick={(sticker) =>
              (corrections.value = { ...corrections.value, [sticker]: labelOf(scan.scheme, brush.value) })
            }
          />
        </div>
      </div>
      <div class="rescue-tools">
        <Palette brush={brush} scheme={scan.scheme} facelets={facelets} />
        <Button icon={Undo2} disabled={facelets === scan.facelets} onClick={() => (corrections.value = {})}>
          Undo all
        </Button>
        <Button kind="primary" icon={Play} onClick={() => tell({ order: "rescue", facelets })}>
          Go on
        </Button>
      </div>
    </section>
  );
}
