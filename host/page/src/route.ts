// The link: `#view?key=value`. It stays in the browser, so it may be of any length.

import { signal } from "@preact/signals";

function read() {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, query: new URLSearchParams(query.join("?")) };
}

/** Where the user last navigated to. Rewriting the link does not change it. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

export function link(view: string, values: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}
