// From face letters and camera readings to what a sticker looks like.

import type { Colour, Face, Scheme } from "../api";
import { FACES } from "./animation";

export const COLOURS: Record<Colour, string> = {
  white: "#f7f7f2",
  red: "#ee2f3b",
  green: "#17bf5d",
  yellow: "#ffd91f",
  orange: "#ff8616",
  blue: "#2b7bff",
  black: "#4a4f5e",
};

export const WESTERN: Scheme = { U: "white", R: "red", F: "green", D: "yellow", L: "orange", B: "blue" };

export type Rgb = [number, number, number];

export interface Sticker {
  fill: string;
  colour?: Colour;
  dimmed?: boolean;
}

export const BLANK: Sticker = { fill: "#8a92ab" };

/** K is for black, as printers have it, since blue has the B. */
export const initial = (colour: Colour) => (colour === "black" ? "K" : colour.charAt(0).toUpperCase());

/** A scheme as a link holds it, such as WRGBOY. The Western one goes without saying. */
export function initials(scheme = WESTERN): string | undefined {
  const isWestern = FACES.every((face) => scheme[face] === WESTERN[face]);
  return isWestern ? undefined : FACES.map((face) => initial(scheme[face])).join("");
}

/** The scheme that a link names, if it gives six different colours. */
export function schemeOf(initials: string): Scheme | undefined {
  const names = Object.keys(COLOURS) as Colour[];
  const colours = [...initials.toUpperCase()].map((letter) => names.find((it) => initial(it) === letter));
  if (colours.length !== 6 || new Set(colours.filter(Boolean)).size !== 6) return undefined;
  return Object.fromEntries(FACES.map((face, at) => [face, colours[at]])) as Scheme;
}

/** The label that has this colour, or else the first. */
export const labelOf = (scheme: Scheme, colour: Colour) =>
  FACES.find((face) => scheme[face] === colour) ?? "U";

/** The scheme with black in place of white, or with the missing colour back in place of black. */
export function withBlack(scheme: Scheme, wanted: boolean): Scheme {
  const missing = Object.values(WESTERN).find((colour) => !Object.values(scheme).includes(colour));
  if (missing) return wanted ? scheme : { ...scheme, [labelOf(scheme, "black")]: missing };
  return wanted ? { ...scheme, [labelOf(scheme, "white")]: "black" } : scheme;
}

export function paint(facelets: string, scheme = WESTERN, focus?: string): Sticker[] {
  return [...facelets].map((face, index) => {
    const colour: Colour | undefined = scheme[face as Face];
    return colour ? { fill: COLOURS[colour], colour, dimmed: focus?.[index] === "0" } : BLANK;
  });
}

export const raw = (reading: Rgb | null | undefined): Sticker =>
  reading ? { fill: `rgb(${reading.join(",")})` } : BLANK;
