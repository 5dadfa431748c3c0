// The cube that the user is playing with, its history, and its link.

import { batch, computed, signal } from "@preact/signals";
import type { AnimateRequest, Animation, Colour, LoadRequest, Scheme } from "../../api";
import { frame, looksSolved, notation, solvedFacelets, still } from "../../cube/animation";
import { labelOf, WESTERN, withBlack } from "../../cube/colours";
import { Player } from "../../cube/player";
import { attempt, post } from "../../server";
import { remembered } from "../../settings";
import { linkTo, readLink } from "./links";

/** How the animation's first frame came about. */
interface Origin {
  /** Facelets that were painted or pasted, in place of a solved cube. */
  start?: string;
  /** The colour of each label, if they may not be Western. */
  scheme?: Scheme;
  /** Moves made before the animation, such as a scramble. */
  setup: string;
}

export interface Session extends Origin {
  animation: Animation;
  at: number;
  /** Why no real cube looks like this, if none does. */
  problem: string | null;
  /** The stickers of its first frame among which a wrong one must be. */
  suspects?: number[];
}

const UNDO_LIMIT = 200;
/** Browsers refuse to rewrite the address bar many times a second. */
const KEEP_AFTER_MS = 150;
const FIRST: Session = { setup: "", animation: still(3, solvedFacelets(3)), at: 0, problem: null };

/** In storage, as in the server's replies, an animation's key is `film`. */
const stored = ({ animation, ...rest }: Session) => ({ ...rest, film: animation });

/** The other views have no cube in their links, so the last session is kept for a reload or a second tab. */
const kept = remembered("cube", stored(FIRST));

export const player = new Player(kept.peek().film);
player.jump(kept.peek().at);
const origin = signal<Omit<Session, "animation" | "at">>(kept.peek());
const past = signal<Session[]>([]);

export const session = computed<Session>(() => ({
  ...origin.value,
  animation: player.animation.value,
  at: player.playing.value ? player.at.value : player.target.value,
}));
export const scheme = computed(() => origin.value.scheme ?? WESTERN);
export const canUndo = computed(() => past.value.length > 0 || session.value.at > 0);

/** Whether the moves are a solution, wherever they came from. */
export const solves = computed(() => {
  const animation = player.animation.value;
  return !looksSolved(animation.start) && looksSolved(frame(animation, animation.turns.length));
});
export const presentFacelets = computed(() => frame(session.value.animation, session.value.at));

/** Whether a tap paints a sticker. Moves to watch end it, since painting hides their phases. */
export const painting = signal(false);

/** Set while a search runs; aborting it cancels the search. */
export const search = signal<AbortController>();

let keeping: number | undefined;

/** Writes the session into the address bar and the browser's storage. */
function keep(): void {
  kept.value = stored(session.peek());
  if (location.hash.startsWith("#cube")) history.replaceState(null, "", linkTo(session.peek()));
}

session.subscribe(() => {
  clearTimeout(keeping);
  keeping = window.setTimeout(keep, KEEP_AFTER_MS);
});

let edits: Promise<unknown> = Promise.resolve();

/** Edits run one after another, each on the result of the last, however fast the keys come. */
function edit(change: (now: Session) => Promise<void>): Promise<void> {
  search.peek()?.abort();
  const done = edits.then(() => change(session.peek()));
  edits = done.catch(() => {});
  return done;
}

function show({ animation, at, ...rest }: Session): void {
  batch(() => {
    origin.value = rest;
    player.jump(at, animation);
  });
}

function advance(next: Session): void {
  past.value = [...past.peek().slice(-UNDO_LIMIT), session.peek()];
  show(next);
}

async function fetchSession(request: AnimateRequest, at = 0): Promise<Session> {
  const { film: animation, scheme, problem, suspects } = await post("film", request);
  // The server may have renamed the labels of `start`, to suit the cube's own colours.
  const from = request.start ? { start: animation.start, setup: "" } : { setup: request.setup ?? "" };
  return { ...from, scheme, animation, problem, suspects, at };
}

const begin = async (request: AnimateRequest, at = 0) => advance(await fetchSession(request, at));

/** Follows a link, which starts a history of its own. One that names no cube leaves the present cube. */
export function open(query: URLSearchParams): void {
  void attempt(() =>
    edit(async (now) => {
      if (String(query) === "" || `#cube?${query}` === linkTo(now)) return;
      const { at, ...request } = readLink(query);
      show(await fetchSession(request, at));
      past.value = [];
      painting.value = false;
    }).finally(keep),
  );
}

export const reset = (size: number) => edit(() => begin({ size }));

/** With `turns`, the cube ends only that many turns from solved. */
export const scramble = (size: number, turns?: number) =>
  edit(async () => {
    await begin({ size, setup: await post("scramble", { size, turns }) });
    painting.value = false;
  });

/** The facelets of a new scramble, for a view that leaves the user's own cube alone. */
export async function randomCube(size: number, turns?: number): Promise<string> {
  const setup = await post("scramble", { size, turns });
  return (await post("film", { size, setup })).film.start;
}

/** Shows a pasted cube or a pattern. An impossible cube is there to be mended, so painting begins. */
export const load = (source: LoadRequest) =>
  edit(async () => {
    const { size, start, scheme } = await post("load", source);
    await begin({ size, start, scheme });
    painting.value = Boolean(session.peek().problem);
  });

export const turnFromSolved = (moves: string) =>
  edit(({ animation: { size }, scheme }) => begin({ size, scheme, moves }, Infinity));

export const paintSticker = (sticker: number, colour: Colour) =>
  edit(({ animation, at, scheme = WESTERN }) => {
    const start = [...frame(animation, at)].with(sticker, labelOf(scheme, colour)).join("");
    return begin({ size: animation.size, start, scheme });
  });

export const setBlack = (wanted: boolean) =>
  edit(async (now) => advance({ ...now, scheme: withBlack(now.scheme ?? WESTERN, wanted) }));

/** Adds moves at the present moment, in place of any that were still to come. */
export const turn = (moves: string) =>
  edit(async (now) => {
    const { animation, at } = now;
    const added = (await post("film", { size: animation.size, start: frame(animation, at), moves })).film
      .turns;
    const turns = [...animation.turns.slice(0, at), ...added];
    const position = Math.min(player.position.peek(), at);
    advance({ ...now, animation: { ...animation, turns, chapters: [] }, at: position });
    player.seek(turns.length);
  });

export const solve = (method: string) =>
  edit(async (now) => {
    player.seek(now.at);
    const request = { facelets: frame(now.animation, now.at), method, scheme: now.scheme };
    search.value = new AbortController();
    const animation = await post("solve", request, search.value.signal).finally(() => {
      search.value = undefined;
    });
    const setup = `${now.setup} ${notation(now.animation.turns.slice(0, now.at))}`.trim();
    advance({ ...now, setup, animation, at: 0 });
    painting.value = false;
    player.play();
  });

export const undo = () =>
  edit(async (now) => {
    const before = past.peek().at(-1);
    // A cube that came by a link has no history but its moves.
    if (!before) return player.step(-1);
    past.value = past.peek().slice(0, -1);
    if (now.at === before.at + 1 && frame(now.animation, before.at) === frame(before.animation, before.at)) {
      player.seek(before.at);
      await player.rested();
    }
    show(before);
  });
