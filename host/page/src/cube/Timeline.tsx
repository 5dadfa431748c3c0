import { useLayoutEffect, useRef } from "preact/hooks";
import { type Chapter, chapterAt, chapterTurns, type Film } from "./film";

const chaptersOf = (film: Film): Chapter[] =>
  film.chapters.length > 0 ? film.chapters : [{ caption: "", from: 0, focus: [] }];

/** A bar with a part for each phase, filled as far as the turns are done. */
export function Timeline({ film, at }: { film: Film; at: number }) {
  return (
    <div class="timeline" aria-hidden="true">
      {chaptersOf(film).map((chapter) => {
        const turns = chapterTurns(film, chapter).length;
        const done = turns === 0 ? 0 : Math.min(1, Math.max(0, (at - chapter.from) / turns));
        return <span key={chapter.from} style={{ flexGrow: turns || 1, "--done": `${done * 100}%` }} />;
      })}
    </div>
  );
}

/** The turns by phase. The last of the first `at` is marked, and kept in view. */
export function Script({ film, at, onSeek }: { film: Film; at: number; onSeek: (at: number) => void }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const marked = list.current?.querySelector<HTMLElement>("[aria-current=step]");
    list.current?.scrollTo({
      top: (marked?.offsetTop ?? 0) - list.current.clientHeight / 2,
    });
  }, [at, film]);
  return (
    <ol class="script" aria-label="Moves" ref={list}>
      {chaptersOf(film).map((chapter) => (
        <li key={chapter.from} class={chapter === chapterAt(film, at - 1) ? "current" : ""}>
          {chapter.caption && <h3>{chapter.caption}</h3>}
          {chapterTurns(film, chapter).map((turn, offset) => {
            const index = chapter.from + offset;
            return (
              <button
                type="button"
                key={index}
                tabIndex={-1}
                class={index + 1 < at ? "done" : ""}
                title={turn.words}
                aria-current={index + 1 === at ? "step" : undefined}
                onClick={() => onSeek(index + 1)}
              >
                {turn.notation}
              </button>
            );
          })}
        </li>
      ))}
    </ol>
  );
}
