import { Bot, Presentation, X } from "lucide-preact";
import type { QueueEntry } from "../../api";
import { initials, paint } from "../../cube/colours";
import { Thumbnail } from "../../cube/Thumbnail";
import { sentence, sizeName } from "../../format";
import { link } from "../../route";
import { attempt, post } from "../../server";
import { Button } from "../../ui/controls";
import { run } from "../robot/run";
import { queue, tell } from "./state";

/** What pupils have sent, the oldest first. */
export function Queue() {
  const entries = queue.value ?? [];
  return (
    <section class="card grow queue" aria-label="Queue">
      <header>
        <h2>Queue</h2>
        {entries.length > 1 && (
          <Button kind="ghost" onClick={() => tell({ order: "remove" })}>
            Clear
          </Button>
        )}
      </header>
      {entries.length === 0 ? (
        <p class="quiet">Cubes, scrambles and patterns that pupils send appear here.</p>
      ) : (
        run.value?.source === "brick" && (
          <p class="quiet">
            Make starts the robot. Put a cube of that size in it first, and keep hands clear.
          </p>
        )
      )}
      <ol>
        {entries.map((entry) => (
          <Entry key={entry.id} {...entry} />
        ))}
      </ol>
    </section>
  );
}

function Entry({ id, name, size, facelets, scheme, moves, pattern }: QueueEntry) {
  const what = `${sizeName(size)} ${pattern ?? (moves ? "scramble" : "cube")}`;
  const origin = moves ? { setup: moves } : { start: facelets, colours: initials(scheme) };
  const robot = run.value;
  const isFree = robot && !robot.busy && robot.step !== "absent" && robot.source !== "recording";
  const make = async () => {
    await post("robot", { order: "make", facelets, scheme });
    location.hash = link("robot");
  };
  return (
    <li>
      <Thumbnail stickers={paint(facelets, scheme)} label={what} />
      <p>
        <bdi>{name ?? "No name"}</bdi>
        <span class="quiet">{sentence(what)}</span>
      </p>
      <div class="row">
        <a class="button plain" href={link("cube", { size, ...origin })}>
          <Presentation />
          Show
        </a>
        <Button icon={Bot} once disabled={!isFree} onClick={() => attempt(make)}>
          Make
        </Button>
      </div>
      <Button kind="ghost" icon={X} label="Remove" once onClick={() => tell({ order: "remove", id })} />
    </li>
  );
}
