// The page's two ways to the server: requests out, and one stream of states in.

import { type Signal, signal } from "@preact/signals";
import type { ReportRequest, Routes, Topics } from "./api";
import { isPupil } from "./role";
import { notice } from "./ui/Notice";

const NO_TEACHER = "Your teacher's computer is not answering. Check your Wi-Fi, and this page will carry on.";
const UNREACHABLE = isPupil
  ? NO_TEACHER
  : "Cuber is not answering. Start it again in the terminal, and this page will carry on.";
const SILENT = isPupil
  ? NO_TEACHER
  : "Cuber has gone silent, so this page is out of date. Look at its terminal. Any key on the brick stops the robot.";
/** The server sends something every three seconds. */
const MAX_SILENCE_MS = 10_000;

/** A refusal is thrown in the server's own words. */
async function send(path: string, request: RequestInit): Promise<Response> {
  const response = await fetch(`/api/${path}`, { method: "POST", ...request }).catch((error) => {
    throw request.signal?.aborted ? error : new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const json = (body: unknown) => ({
  body: JSON.stringify(body),
  headers: { "content-type": "application/json" },
});

export async function post<Path extends keyof Routes>(
  path: Path,
  body: Routes[Path]["request"],
  signal?: AbortSignal,
): Promise<Routes[Path]["reply"]> {
  return (await send(path, { ...json(body), signal })).json();
}

/** Saves the reply as the file that the server names. */
export async function download(path: "history/report", body: ReportRequest): Promise<void> {
  const response = await send(path, json(body));
  const name = response.headers.get("content-disposition")?.split("filename=")[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const postPhoto = (query: URLSearchParams, body: Blob) => send(`scan/photo?${query}`, { body });

/** Runs something that the user asked for, and shows why if it fails. */
export function attempt(action: () => Promise<unknown>): Promise<void> {
  notice.value = undefined;
  return inBackground(action);
}

/** The same for what a view does by itself, which must not take away a notice that is still unread. */
export async function inBackground(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") notice.value = error.message;
  }
}

/** Posts an order whose result arrives through a topic. */
export const order = <Path extends keyof Routes>(path: Path, body: Routes[Path]["request"]) =>
  attempt(() => post(path, body));

const topics = new Map<string, Signal<unknown>>();

/** A piece of the server's state. The server sends all of it on connecting and after each change. */
export function topic<Name extends keyof Topics>(name: Name): Signal<Topics[Name] | undefined> {
  const state = signal<Topics[Name]>();
  topics.set(name, state);
  return state;
}

export const outage = signal<string>();

/**
 * Follows the topics while the tab is in view: a browser has only six connections for all its tabs.
 * Returns what ends that.
 */
export function listen(onBreak?: () => void): () => void {
  let source: EventSource | undefined;
  let watchdog: number | undefined;
  let hasBroken = false;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(() => {
      outage.value ??= SILENT;
      connect();
    }, MAX_SILENCE_MS);
  };
  const hear = () => {
    outage.value = undefined;
    expectMore();
  };
  const disconnect = () => {
    source?.close();
    clearTimeout(watchdog);
  };
  const connect = () => {
    disconnect();
    if (document.hidden) return;
    expectMore();
    source = new EventSource("/api/events");
    // Another `cuber` may have started, with another page. A pupil's breaks are mostly the Wi-Fi's.
    source.onopen = () => hasBroken && !isPupil && location.reload();
    source.onerror = () => {
      hasBroken = true;
      outage.value = UNREACHABLE;
      onBreak?.();
    };
    source.addEventListener("alive", hear);
    for (const [name, state] of topics) {
      source.addEventListener(name, (event) => {
        hear();
        state.value = JSON.parse(event.data);
      });
    }
  };
  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
    outage.value = undefined;
  };
}
