import { effect, type ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { sizeName } from "../format";
import { showLetters } from "../settings";
import type { Sticker } from "./colours";
import { followPointer, type PointerHandlers } from "./gestures";
import { CubeModel } from "./model";
import { Net } from "./Net";
import type { Twist } from "./player";
import { useViewport } from "./useViewport";
import { type Framing, hasWebGl } from "./viewport";

const FRAMING: Framing = { centre: [0, 0, 0], radius: 0.89, from: [0.62, 0.58, 1] };

interface Props extends PointerHandlers {
  size: number;
  stickers: ReadonlySignal<Sticker[]>;
  twist: ReadonlySignal<Twist | undefined>;
  seeThrough?: ReadonlySignal<boolean>;
  /** Stickers to ring, if it is drawn as a net. */
  marked?: number[];
}

/** The cube in 3D, or as a flat net where there is no WebGL. */
export function Cube3d(props: Props) {
  if (hasWebGl.value) return <Canvas {...props} />;
  return (
    <div class="scene flat">
      <Net label="The cube" stickers={props.stickers.value} marked={props.marked} onPick={props.onPick} />
    </div>
  );
}

function Canvas({ size, stickers, twist, seeThrough, ...handlers }: Props) {
  const { canvas, viewport } = useViewport(FRAMING);
  const latestHandlers = useRef(handlers);
  latestHandlers.current = handlers;

  useEffect(() => {
    if (!viewport) return;
    const model = new CubeModel(size);
    const follow = (change: () => void) =>
      effect(() => {
        change();
        viewport.redraw();
      });
    const cleanups = [
      viewport.show(model),
      follow(() => model.paint(stickers.value, showLetters.value)),
      follow(() => model.twist(twist.value)),
      follow(() => model.seeThrough(seeThrough?.value ?? false)),
      followPointer(viewport, size, () => latestHandlers.current),
    ];
    return () => {
      for (const cleanup of cleanups) cleanup();
    };
  }, [viewport, size, stickers, twist, seeThrough]);

  return (
    <div class="scene floating">
      <canvas ref={canvas} role="img" aria-label={`A ${sizeName(size)} cube`} />
    </div>
  );
}
