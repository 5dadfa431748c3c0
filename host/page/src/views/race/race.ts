import { topic } from "../../server";

export interface Plot {
  x: string;
  y: string;
  /** Whether y grows by factors, so that it needs a logarithmic scale. */
  logarithmic: boolean;
  points: [number, number][];
}

export interface Lane {
  method: string;
  status: "preparing" | "running" | "solved" | "stuck" | "cancelled" | "failed";
  /** What it is doing, or why it ended. */
  note: string;
  nodes: number;
  seconds: number;
  /** Its answer, or how far it came. */
  moves: string;
  length: number | null;
  /** The cube after those moves. */
  facelets: string;
  plot: Plot | null;
}

export interface Race {
  size: number;
  facelets: string;
  lanes: Lane[];
}

export const race = topic<Race | null>("race");

export const isLive = (lane: Lane) => lane.status === "preparing" || lane.status === "running";
