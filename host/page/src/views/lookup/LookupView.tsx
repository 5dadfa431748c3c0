import { Box, Pause, Play, Shuffle, StepForward } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Lookup } from "../../api";
import { looksSolved, notation } from "../../cube/animation";
import { initials, paint } from "../../cube/colours";
import { Thumbnail } from "../../cube/Thumbnail";
import { count, plural } from "../../format";
import { isReady, SizeChoice } from "../../library";
import { link } from "../../route";
import { attempt, inBackground } from "../../server";
import { Button, Figure } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { presentFacelets, scheme, scramble, session } from "../cube/session";
import { Probes } from "./Probes";
import { isOver, lookUp, lookup, nextProbe, pause, play, playing, shown } from "./search";

/** Every size's table holds the cubes that are this near to solved. */
const NEAR = 3;

function headline(now: Lookup | undefined): string {
  if (!now) return "Find a cube in a text file";
  if (!isOver())
    return shown.value === 0 ? `Find one line among ${count(now.rows)}` : "Read the middle, keep one half";
  const probes = plural(now.probes.length, "probe");
  return now.found ? `Found in ${probes}` : `Not in this table, proved in ${probes}`;
}

export function LookupView() {
  const [facelets, { size }, { problem }] = [presentFacelets.value, session.value.animation, session.value];
  const now = problem ? undefined : lookup.value;
  const ready = isReady(size) && !problem;
  useEffect(() => {
    if (ready) void inBackground(() => lookUp(facelets));
    return pause;
  }, [facelets, ready]);

  const over = isOver();
  const wantsAnother = problem || looksSolved(facelets) || (over && !now?.found);
  const nearby = (size: number) => attempt(() => scramble(size, NEAR));
  return (
    <>
      <section class="stage" aria-label="The binary search">
        <Heading topic="Binary search" text={problem ? "An impossible cube is in no table" : headline(now)} />
        {problem && (
          <p class="idea">
            No moves can solve the cube from the Cube view. Press <b>A cube {NEAR} turns from solved</b> for
            one that the table holds.
          </p>
        )}
        {now && <Probes lookup={now} facelets={facelets} shown={shown.value} />}
      </section>
      <aside>
        <div class="card">
          <SizeChoice value={size} onChange={nearby} />
          <Button kind={wantsAnother ? "primary" : "plain"} icon={Shuffle} onClick={() => nearby(size)}>
            A cube {NEAR} turns from solved
          </Button>
          <div class="row">
            <Button
              kind={wantsAnother || over ? "plain" : "primary"}
              icon={playing.value ? Pause : Play}
              disabled={!now}
              onClick={playing.value ? pause : play}
            >
              {playing.value ? "Pause" : "Look it up"}
            </Button>
            <Button icon={StepForward} disabled={!now || playing.value} onClick={nextProbe}>
              One probe
            </Button>
          </div>
        </div>
        <div class="card grow wanted">
          <Thumbnail stickers={paint(facelets, scheme.value)} label="The cube that is looked up" />
          {now && (
            <>
              <div class="row">
                <Figure label="probes">{shown.value}</Figure>
                <Figure label="rows">{count(now.rows)}</Figure>
              </div>
              {over ? <Answer lookup={now} /> : <Source lookup={now} />}
            </>
          )}
        </div>
      </aside>
    </>
  );
}

function Source({ lookup: { file, bytes } }: { lookup: Lookup }) {
  return (
    <p class="quiet">
      <code>{file}</code> is {(bytes / 1e6).toFixed(1)} MB of sorted text on the robot's memory card. Each
      line is a cube, then the moves that solve it.
    </p>
  );
}

function Answer({ lookup: { found } }: { lookup: Lookup }) {
  if (!found) {
    return (
      <p class="callout note">
        The table holds only cubes that are nearly solved. For this one the robot has to search.
      </p>
    );
  }
  const moves = notation(found.turns);
  return (
    <>
      <p class="callout good">
        The line's moves, as this cube is held:
        <output aria-label="Moves found">{moves || "none needed"}</output>
      </p>
      <a
        class="button primary"
        href={link("cube", { size: found.size, start: found.start, colours: initials(scheme.value), moves })}
      >
        <Box />
        Try them
      </a>
    </>
  );
}
