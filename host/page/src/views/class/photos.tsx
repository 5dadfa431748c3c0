// Photos from a pupil's own device. A live picture needs HTTPS, so its camera app takes them.

import { Camera } from "lucide-preact";

/** A little more than the server keeps, and far less than a phone's photo for the Wi-Fi to carry. */
const PIXELS = 500_000;
const QUALITY = 0.92;

/** A smaller copy, which also leaves out where and when the photo was taken. */
export async function shrunk(photo: File): Promise<Blob> {
  const picture = await createImageBitmap(photo).catch(() => {
    throw new Error(`${photo.name} is no picture that this browser can read; take a photo instead`);
  });
  const scale = Math.min(1, Math.sqrt(PIXELS / (picture.width * picture.height)));
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY });
}

interface Props {
  /** Whether it is the thing to do next. */
  isNext: boolean;
  onTake: (files: FileList | null) => unknown;
}

export function TakePhoto({ isNext, onTake }: Props) {
  return (
    <label class={`button ${isNext ? "primary" : "plain"}`}>
      <Camera />
      Take a photo
      <input
        class="unseen"
        type="file"
        accept="image/*"
        capture="environment"
        onChange={({ currentTarget }) => {
          onTake(currentTarget.files);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
