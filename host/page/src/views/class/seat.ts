// Whether this pupil's device is in the class. Its cookie says so, and only the server can read that.

import { effect, signal } from "@preact/signals";
import type { Seat } from "../../api";
import { link } from "../../route";
import { listen, post } from "../../server";

export const seat = signal<Seat>();

/** With no answer it stays as it was: the Wi-Fi may only have dropped out. */
async function checkSeat(): Promise<void> {
  seat.value = await post("class/seat", null).catch(() => seat.peek() ?? "outside");
}

export async function join(code: string): Promise<void> {
  await post("class/join", { code }).finally(checkSeat);
  if (seat.peek() === "outside") throw new Error("this browser blocks cookies; allow them for this address");
  if (location.hash.startsWith("#join")) location.replace(link("robot"));
}

/** Follows the topics for as long as the device is in the class. */
export function attendClass(): void {
  effect(() => (seat.value === "joined" ? listen(checkSeat) : undefined));
  void checkSeat();
}
