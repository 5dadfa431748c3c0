// A session as a link: to this page, and to Twizzle.

import type { AnimateRequest, Phase, PhaseStart } from "../../api";
import { notation } from "../../cube/animation";
import { initials, schemeOf } from "../../cube/colours";
import { link } from "../../route";
import type { Session } from "./session";

const whole = (text: string) => Math.abs(Number.parseInt(text, 10)) || 0;

/** A phase is `FROM_STICKERS_CAPTION`, with the stickers that it looks at as bits, in hexadecimal. */
function writePhase({ from, focus: [focus = ""], caption }: Phase): string {
  const stickers = focus.replace(/.{1,4}/g, (bits) => Number.parseInt(bits.padEnd(4, "0"), 2).toString(16));
  return `${from}_${stickers}_${caption}`;
}

function readPhase(text: string): PhaseStart {
  const [from = "", stickers = "", ...caption] = text.split("_");
  const focus = stickers.replace(/./g, (digit) => Number.parseInt(digit, 16).toString(2).padStart(4, "0"));
  return { from: whole(from), focus, caption: caption.join("_") };
}

export function linkTo({ animation, start, scheme, setup, at }: Session): string {
  const moves = notation(animation.turns);
  return link("cube", {
    size: animation.size,
    start,
    colours: initials(scheme),
    setup,
    moves,
    phases: animation.chapters.map(writePhase).join("*"),
    at: moves ? at : undefined,
  });
}

export function readLink(query: URLSearchParams): AnimateRequest & { at: number } {
  const text = (key: string) => query.get(key) ?? "";
  return {
    size: whole(text("size")) || 3,
    start: text("start") || undefined,
    scheme: schemeOf(text("colours")),
    setup: text("setup"),
    moves: text("moves"),
    phases: text("phases").split("*").filter(Boolean).map(readPhase),
    at: whole(text("at")),
  };
}

/** Twizzle takes moves only, so a painted cube has a link once its solution is known. */
export function twizzleLink({ animation, start, setup }: Session, solves: boolean): string | undefined {
  if (start && !solves) return undefined;
  const query = new URLSearchParams({
    puzzle: `${animation.size}x${animation.size}x${animation.size}`,
    alg: notation(animation.turns),
    ...(start ? { "setup-anchor": "end" } : { "setup-alg": setup }),
  });
  return `https://alpha.twizzle.net/edit/?${query}`;
}
