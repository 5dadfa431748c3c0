import { signal } from "@preact/signals";
import { Flag, Square } from "lucide-preact";
import type { StartRequest } from "../../api";
import { solvedFacelets } from "../../cube/animation";
import { paint } from "../../cube/colours";
import { Thumbnail } from "../../cube/Thumbnail";
import { sentence, sizeName } from "../../format";
import { library } from "../../library";
import { attempt, order, post } from "../../server";
import { Button, Choice } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { presentFacelets, randomCube, scheme, session } from "../cube/session";
import { LaneCard } from "./LaneCard";
import { isLive, race } from "./race";

const STARTS = [
  { value: "near", text: "6 turns", turns: 6 },
  { value: "random", text: "Random" },
  { value: "mine", text: "My cube" },
];
const SIZE = 3;

const start = signal("random");
const entered = signal(["two-phase", "thistlethwaite", "genetic", "greedy", "beginner"]);

async function startingCube(): Promise<Omit<StartRequest, "methods">> {
  if (start.value === "mine") return { facelets: presentFacelets.value, scheme: scheme.value };
  const { turns } = STARTS.find(({ value }) => value === start.value) ?? {};
  return { facelets: await randomCube(SIZE, turns) };
}

function toggle(name: string): void {
  const others = entered.value.filter((other) => other !== name);
  entered.value = others.length < entered.value.length ? others : [...others, name];
}

export function RaceView() {
  const now = race.value;
  const live = now?.lanes.some(isLive);
  const size = start.value === "mine" ? session.value.animation.size : SIZE;
  const offered = library.value?.methods.filter((method) => method.sizes.includes(size)) ?? [];
  const methods = offered.filter(({ name }) => entered.value.includes(name));
  const begin = async () =>
    post("race/start", { ...(await startingCube()), methods: methods.map(({ name }) => name) });
  return (
    <>
      <section class="stage" aria-label="The race">
        <Heading
          busy={live}
          topic={now ? (live ? "Racing in slow motion, with true times" : "Finished") : "On your marks"}
          text={now ? `One ${sizeName(now.size)}, every method at once` : "Which way of searching wins?"}
        >
          {now && <Thumbnail stickers={paint(now.facelets, now.scheme)} label="The scrambled cube" />}
        </Heading>
        <ul class="lanes">
          {now
            ? now.lanes.map((lane) => <LaneCard key={lane.method} race={now} lane={lane} />)
            : methods.map(({ name, summary }) => (
                <li key={name} class="lane waiting">
                  <Thumbnail stickers={paint(solvedFacelets(size))} label="A cube" />
                  <div class="lane-words">
                    <h3>{sentence(name)}</h3>
                    <p>{sentence(summary)}</p>
                  </div>
                </li>
              ))}
        </ul>
      </section>
      <aside>
        <div class="card">
          <Choice
            label="Cube"
            options={STARTS}
            value={start.value}
            onChange={(value) => (start.value = value)}
          />
          {live ? (
            <Button kind="danger" icon={Square} once onClick={() => order("race/cancel", {})}>
              Cancel all
            </Button>
          ) : (
            <Button
              kind="primary"
              icon={Flag}
              once
              disabled={methods.length === 0}
              onClick={() => attempt(begin)}
            >
              Start the race
            </Button>
          )}
        </div>
        <fieldset class="card grow entrants" aria-label="Methods">
          {offered.map(({ name, summary, ready }) => (
            <label key={name} title={summary}>
              <input type="checkbox" checked={entered.value.includes(name)} onChange={() => toggle(name)} />
              <b>
                {sentence(name)} {!ready && <small>builds tables first</small>}
              </b>
              <span>{sentence(summary)}</span>
            </label>
          ))}
        </fieldset>
      </aside>
    </>
  );
}
