// The scan in progress, which the server keeps.

import { signal } from "@preact/signals";
import type { Face, ScanOrder } from "../../api";
import { looksSolved } from "../../cube/animation";
import { labelOf, WESTERN, withBlack } from "../../cube/colours";
import { isPupil } from "../../role";
import { attempt, order, post, postPhoto, topic } from "../../server";
import { remembered } from "../../settings";
import { shrunk } from "../class/photos";
import { presentFacelets, randomCube, scheme, session } from "../cube/session";

export const STEPS = ["Photos", "Check", "Calibrate"] as const;

export const scan = topic("desk");
export const camera = topic("camera");

export const tell = (request: ScanOrder) => order("scan", request);

export const wantedStep = remembered<(typeof STEPS)[number]>("scan-step", "Photos");
export const uploading = signal(false);

/** The face on show. */
export const selected = signal<Face>("F");
/** Whether the user has picked it since the last photo, so that the next single one goes there. */
export const isAimed = signal(false);

export function select(face: Face): void {
  selected.value = face;
  isAimed.value = true;
}

/** Sends photos, and has them placed together. One that cannot be read holds up no other. */
export function upload(files: FileList | null | undefined, face?: Face): Promise<void> {
  const photos = Array.from(files ?? []);
  const target = photos.length === 1 ? (face ?? (isAimed.value ? selected.value : undefined)) : undefined;
  return whileUploading(async () => {
    // A class's address is not HTTPS, so there is no `crypto.randomUUID`.
    const batch = String(Math.random());
    const faults = new Set<string>();
    const note = (fault: Error) => faults.add(fault.message);
    const send = async (photo: File) =>
      postPhoto(new URLSearchParams({ name: photo.name, batch }), isPupil ? await shrunk(photo) : photo);
    for (const photo of photos) await send(photo).catch(note);
    await post("scan", { order: "place", batch, face: target }).catch(note);
    wantedStep.value = "Photos";
    if (faults.size > 0) throw new Error([...faults].join(". "));
    selected.value = target ?? selected.value;
    isAimed.value = false;
  });
}

/** The simulator photographs the Cube view's cube, or a scrambled one if that is solved. */
export const takeSamples = () =>
  whileUploading(async () => {
    // The simulator gives each label its Western colour, and has no black.
    const colours = withBlack(scheme.value, false);
    const mine = presentFacelets.value.replace(/./g, (face) => labelOf(WESTERN, colours[face as Face]));
    const facelets = looksSolved(mine) ? await randomCube(session.value.animation.size) : mine;
    await post("scan/sample", { facelets });
  });

let lastUpload = Promise.resolve();

/** One at a time: the server keeps a single batch, so a second drop would lose the first one's photos. */
function whileUploading(work: () => Promise<void>): Promise<void> {
  lastUpload = lastUpload.then(async () => {
    uploading.value = true;
    await attempt(work);
    uploading.value = false;
  });
  return lastUpload;
}
