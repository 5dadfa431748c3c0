import { ArrowRight, Check } from "lucide-preact";
import type { Face } from "../../api";
import { FACE_NAMES } from "../../cube/animation";
import { paint } from "../../cube/colours";
import { Net } from "../../cube/Net";
import { asSeen } from "./readings";
import { perception } from "./run";

const AS_PHOTOGRAPHED: Face[] = ["F", "R", "B", "L", "U", "D"];

/** From photos to raw colours to a cube. */
export function Seen() {
  const seen = perception.value;
  if (!seen) return null;
  return (
    <section class="card seen" aria-label="What the robot saw">
      <div>
        <h3>Six faces</h3>
        <ul>
          {AS_PHOTOGRAPHED.map((face) => {
            const photo = seen.photos[face];
            return (
              <li key={face}>
                {photo && <img src={photo} alt={`${FACE_NAMES[face]} face with its grid`} />}
                {photo === null && <Check aria-label="read" />}
                <span class={photo ? "photo-label" : ""}>{FACE_NAMES[face]}</span>
              </li>
            );
          })}
        </ul>
      </div>
      <ArrowRight />
      <div>
        <h3>Raw colours</h3>
        <Net label="Raw colours" stickers={asSeen(seen.readings)} />
      </div>
      <ArrowRight />
      <div>
        <h3>Resolved</h3>
        <Net label="Resolved cube" stickers={paint(seen.film.start, seen.scheme)} />
      </div>
    </section>
  );
}
