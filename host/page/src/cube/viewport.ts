// A lit 3D scene that can be orbited, and that is drawn only when something in it has changed.

import { signal } from "@preact/signals";
import {
  AmbientLight,
  DirectionalLight,
  MathUtils,
  Mesh,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** False once the browser has refused WebGL; the views then draw flat nets. */
export const hasWebGl = signal(true);

/** A ball that the camera keeps in view, and the direction that it looks from. */
export interface Framing {
  centre: [number, number, number];
  radius: number;
  /** For a tall subject, the share of that ball's width that it needs. */
  width?: number;
  from: [number, number, number];
}

const FIELD_OF_VIEW = 26;

export class Viewport {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly controls;
  private readonly scene = new Scene();
  private readonly renderer;
  private readonly resizes = new ResizeObserver(() => this.resize());
  private request = 0;

  /** Returns nothing, and clears `hasWebGl`, where the browser has no WebGL. */
  static open(canvas: HTMLCanvasElement, framing: Framing): Viewport | undefined {
    const context = canvas.getContext("webgl2", { antialias: true });
    hasWebGl.value = context !== null;
    return context ? new Viewport(canvas, context, framing) : undefined;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly framing: Framing,
  ) {
    const { centre, radius, from } = framing;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.setClearAlpha(0);
    const distance = radius / Math.sin(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const target = new Vector3(...centre);
    Object.assign(this.camera, { near: distance - 2 * radius, far: distance + 2 * radius });
    this.camera.position.fromArray(from).setLength(distance).add(target);

    // The lamps ride on the camera, so whichever faces are in view are lit.
    const lamp = (intensity: number, x: number, y: number, z: number) => {
      const light = new DirectionalLight("#fff", intensity);
      light.position.set(x, y, z);
      light.target = this.camera;
      return light;
    };
    this.camera.add(lamp(1.15, -0.5, 0.8, 1), lamp(0.75, 1, 0, 0.6));
    this.scene.add(this.camera, new AmbientLight("#fff", 1.95));

    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { target, enablePan: false, enableZoom: false });
    this.controls.update();
    this.controls.saveState();
    this.controls.addEventListener("change", () => this.redraw());
    canvas.addEventListener("dblclick", () => this.controls.reset());
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    this.resizes.observe(canvas);
  }

  /** Puts `object` in the scene, and returns what takes it out again. */
  show(object: Object3D): () => void {
    this.scene.add(object);
    this.redraw();
    return () => {
      this.scene.remove(object);
      release(object);
    };
  }

  redraw(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.renderer.render(this.scene, this.camera);
    });
  }

  close(): void {
    cancelAnimationFrame(this.request);
    this.resizes.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    this.camera.zoom = Math.min(1, this.camera.aspect / (this.framing.width ?? 1));
    this.camera.updateProjectionMatrix();
    this.redraw();
  }
}

/** Frees what the graphics card holds for an object. */
export function release(object: Object3D): void {
  object.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    part.geometry.dispose();
    part.material.map?.dispose();
    part.material.dispose();
  });
}
