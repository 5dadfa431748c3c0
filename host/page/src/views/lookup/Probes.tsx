import { ArrowLeft, ArrowRight, Check } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../../format";
import { type Lookup, type Probe, rowsIn } from "./search";

const VERDICTS = {
  earlier: { Icon: ArrowLeft, words: "earlier" },
  later: { Icon: ArrowRight, words: "later" },
  found: { Icon: Check, words: "found" },
};

/** A key, with the start that it shares with the wanted one marked. */
function Key({ text, wanted }: { text: string; wanted: string }) {
  const differs = [...text].findIndex((letter, at) => letter !== wanted[at]);
  const same = differs < 0 ? text.length : differs;
  return (
    <>
      <mark>{text.slice(0, same)}</mark>
      {text.slice(same)}
    </>
  );
}

/** The whole file as a bar: the part still in question, and the line that is read. */
function Range({ bytes, probe }: { bytes: number; probe: Probe }) {
  const percent = (part: number) => `${(100 * part) / bytes}%`;
  return (
    <div class="range" aria-hidden="true">
      <span style={{ left: percent(probe.from), width: percent(probe.to - probe.from) }} />
      <i style={{ left: percent(probe.at) }} />
    </div>
  );
}

export function Probes({ lookup, shown }: { lookup: Lookup; shown: number }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [shown]);
  return (
    <>
      <div class="probe heading">
        <span />
        <span>Where it can be</span>
        <span>Rows</span>
        <code>
          <mark>{lookup.key}</mark> <span>is wanted</span>
        </code>
      </div>
      <ol class="probes" aria-label="Probes" ref={list}>
        {lookup.probes.slice(0, shown).map((probe, index) => {
          const { Icon, words } = VERDICTS[probe.next];
          return (
            <li key={probe.at} class={`probe ${probe.next}`}>
              <span>{index + 1}</span>
              <Range bytes={lookup.bytes} probe={probe} />
              <span>{count(rowsIn(lookup, probe))}</span>
              <code>
                <Key text={probe.key} wanted={lookup.key} />:{probe.value}
              </code>
              <b>
                <Icon />
                {words}
              </b>
            </li>
          );
        })}
      </ol>
    </>
  );
}
