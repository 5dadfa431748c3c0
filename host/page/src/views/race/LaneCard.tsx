import { Play, Square, Trophy } from "lucide-preact";
import type { Lane, RaceState } from "../../api";
import { initials, paint } from "../../cube/colours";
import { Thumbnail } from "../../cube/Thumbnail";
import { compact, duration, sentence } from "../../format";
import { link } from "../../route";
import { order } from "../../server";
import { Button, Figure } from "../../ui/controls";
import { Chart } from "./Chart";
import { isLive } from "./race";

const PRIZES: Record<string, (lane: Lane) => number> = {
  "Fewest moves": (lane) => lane.length ?? 0,
  Quickest: (lane) => lane.seconds,
};

function prizes(race: RaceState, lane: Lane): string[] {
  const finishers = race.lanes.filter(({ status }) => status === "solved");
  if (!finishers.includes(lane) || race.lanes.length < 2) return [];
  return Object.entries(PRIZES)
    .filter(([, score]) => finishers.every((other) => score(lane) <= score(other)))
    .map(([name]) => name);
}

export function LaneCard({ race, lane }: { race: RaceState; lane: Lane }) {
  return (
    <li class={`lane ${lane.status}`} aria-label={lane.method}>
      <Thumbnail
        stickers={paint(lane.facelets, race.scheme)}
        label={`The cube as ${lane.method} leaves it`}
      />
      <div class="lane-words">
        <h3>
          {sentence(lane.method)} <span class="status">{lane.status}</span>
        </h3>
        <p title={lane.note}>
          {prizes(race, lane).map((name) => (
            <span key={name} class="prize">
              <Trophy />
              {name}
            </span>
          ))}
          {sentence(lane.note)}
        </p>
      </div>
      <div class="lane-figures">
        <Figure label="moves">{lane.length ?? "–"}</Figure>
        <Figure label="nodes">{compact(lane.nodes)}</Figure>
        <Figure label="time">{duration(lane.seconds)}</Figure>
      </div>
      {lane.plot && lane.plot.points.length > 1 && <Chart plot={lane.plot} />}
      {isLive(lane) ? (
        <Button
          kind="danger"
          icon={Square}
          label="Cancel"
          onClick={() => order("race/cancel", { method: lane.method })}
        />
      ) : (
        lane.moves && (
          <a
            class="button ghost"
            aria-label="Watch these moves"
            title="Watch these moves"
            href={link("cube", {
              size: race.size,
              start: race.facelets,
              colours: initials(race.scheme),
              moves: lane.moves,
            })}
          >
            <Play />
          </a>
        )
      )}
    </li>
  );
}
