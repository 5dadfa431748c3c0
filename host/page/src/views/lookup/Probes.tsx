import { ArrowLeft, ArrowRight, Check } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lookup, Probe } from "../../api";
import { count } from "../../format";
import { rowsIn } from "./search";

const ICONS = { earlier: ArrowLeft, later: ArrowRight, found: Check };
/** A row of the list has room for this many letters that match, before the first that does not. */
const MATCH_SHOWN = 8;
/** Keys longer than a 3x3x3's get smaller type. */
const LONG_KEY = 54;

/** Splits a key into the start that it shares with the wanted one, and the rest. */
function split(key: string, wanted: string): [string, string] {
  const differs = [...key].findIndex((letter, at) => letter !== wanted[at]);
  return differs < 0 ? [key, ""] : [key.slice(0, differs), key.slice(differs)];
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

/** The wanted key over the line just read, letter under letter. */
function Comparison({ wanted, probe }: { wanted: string; probe: Probe | undefined }) {
  const [same, rest] = split(probe?.key ?? "", wanted);
  return (
    <dl class={`comparison ${wanted.length > LONG_KEY ? "long" : ""}`}>
      <dt>Wanted</dt>
      <dd>
        <mark>{same}</mark>
        {wanted.slice(same.length)}
      </dd>
      <dt>Read</dt>
      <dd>
        <mark>{same}</mark>
        {probe ? `${rest}:${probe.value}` : "·".repeat(wanted.length)}
      </dd>
    </dl>
  );
}

function Row({ lookup, probe, number }: { lookup: Lookup; probe: Probe; number: number }) {
  const [same, rest] = split(probe.key, lookup.key);
  const Icon = ICONS[probe.next];
  return (
    <li class={`probe ${probe.next}`} title={`${probe.key}:${probe.value}`}>
      <span>{number}</span>
      <Range bytes={lookup.bytes} probe={probe} />
      <span>{count(rowsIn(lookup, probe))}</span>
      <code>
        <mark>{same.length > MATCH_SHOWN ? `…${same.slice(1 - MATCH_SHOWN)}` : same}</mark>
        {rest}:{probe.value}
      </code>
      <b>
        <Icon />
        {probe.next}
      </b>
    </li>
  );
}

function posed({ key, mirrored }: Lookup, facelets: string): string {
  if (key === facelets) return "as it is held";
  return mirrored ? "as a mirror shows it" : "turned another way";
}

export function Probes({ lookup, facelets, shown }: { lookup: Lookup; facelets: string; shown: number }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [shown]);
  return (
    <>
      <Comparison wanted={lookup.key} probe={lookup.probes[shown - 1]} />
      <p class="quiet">
        The key spells the stickers of this cube {posed(lookup, facelets)}. Of the 48 ways to turn or mirror a
        cube, the table holds only the one that sorts first.
      </p>
      {shown === 0 ? (
        <p class="idea">
          The file's lines are in alphabetical order. So read the <b>middle</b> line, see which half the key
          must be in, and forget the other half. How many lines will that take?
        </p>
      ) : (
        <>
          <div class="probe heading">
            <span />
            <span>Where it can be</span>
            <span>Rows</span>
            <span>Middle line</span>
          </div>
          <ol class="probes" aria-label="Probes" ref={list}>
            {lookup.probes.slice(0, shown).map((probe, index) => (
              <Row key={probe.at} lookup={lookup} probe={probe} number={index + 1} />
            ))}
          </ol>
        </>
      )}
    </>
  );
}
