import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Framing, Viewport } from "./viewport";

/** A viewport on the canvas that is given `canvas` as its ref, for as long as the component lives. */
export function useViewport(framing: Framing) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [viewport, setViewport] = useState<Viewport>();
  useLayoutEffect(() => {
    const opened = canvas.current ? Viewport.open(canvas.current, framing) : undefined;
    setViewport(opened);
    return () => opened?.close();
  }, [framing]);
  return { canvas, viewport };
}
