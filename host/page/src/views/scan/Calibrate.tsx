import { useSignal } from "@preact/signals";
import { Save } from "lucide-preact";
import type { Colour, Colours } from "../../api";
import { COLOURS } from "../../cube/colours";
import { sentence } from "../../format";
import { isPupil } from "../../role";
import { Button } from "../../ui/controls";
import { scan, tell } from "./state";

/** Under this ratio of distance to spread, scans are often refused. */
export const CLOSE = 2;
const MARGIN = 18;

/** Every sticker by its hue and vividness: the a* and b* of CIE Lab, with the light evened out. */
export function Clusters({ colours }: { colours: Colours }) {
  const points = colours.clusters.flatMap((cluster) => cluster.points);
  const span = (axis: 0 | 1) => {
    const values = [0, ...points.map((point) => point[axis])];
    return [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN] as const;
  };
  const [[left, right], [bottom, top]] = [span(0), span(1)];
  // Names go on the outer side of their clusters, away from each other.
  const middle = bottom + (top - bottom) / 3;
  const place = (colour: Colour) => {
    const [a, b] = colours.clusters.find((cluster) => cluster.colour === colour)?.centre ?? [0, 0];
    return `${a} ${-b}`;
  };
  const gaps = colours.closest.map((pair) => `M${pair.colours.map(place).join("L")}`);
  return (
    <svg
      class="clusters"
      viewBox={`${left} ${-top} ${right - left} ${top - bottom}`}
      role="img"
      aria-label="The six colour clusters"
    >
      <g class="axes">
        <path d={`M${left} 0H${right}M0 ${-top + 7}V${-bottom - 7}`} />
        <text x={left} y={-2}>
          greener
        </text>
        <text x={right} y={-2} text-anchor="end">
          redder
        </text>
        <text y={-top + 5} text-anchor="middle">
          yellower
        </text>
        <text y={-bottom - 2} text-anchor="middle">
          bluer
        </text>
      </g>
      <path class="gap" d={gaps.join("")} />
      {colours.clusters.map(({ colour, centre: [a, b], radius, points }) => {
        const reach = 2 + Math.max(radius, ...points.map(([, y]) => Math.abs(y - b)));
        return (
          <g key={colour} fill={COLOURS[colour]} stroke={COLOURS[colour]}>
            <circle class="reach" cx={a} cy={-b} r={radius} />
            {points.map(([x, y], index) => (
              <circle key={index} class="point" cx={x} cy={-y} r={0.9} />
            ))}
            <text x={a} y={b > middle ? -b - reach - 2 : -b + reach + 5}>
              {colour}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

export function SaveProfile({ colours }: { colours: Colours }) {
  return (
    <>
      <h2>Hardest to tell apart</h2>
      <ul class="pairs">
        {colours.closest.map(({ colours, ratio }) => (
          <li key={colours.join()}>
            {colours.map((colour) => (
              <i key={colour} style={{ background: COLOURS[colour] }} />
            ))}
            <span>{sentence(colours.join(" and "))}</span>
            <b class={ratio < CLOSE ? "close" : ""}>{ratio.toFixed(1)}×</b>
          </li>
        ))}
      </ul>
      <p class="quiet">
        The gap between two colours, against their spread. Circles touch only under {CLOSE}×: then make the
        light whiter and more even, and scan again.
      </p>
      {!isPupil && <Saving />}
    </>
  );
}

function Saving() {
  const name = useSignal(scan.peek()?.profiles.find((it) => it === scan.peek()?.profile) ?? "default");
  return (
    <>
      <label class="field">
        Name
        <input type="text" value={name} onInput={(event) => (name.value = event.currentTarget.value)} />
      </label>
      <Button kind="primary" icon={Save} onClick={() => tell({ order: "save", name: name.value })}>
        Save these colours
      </Button>
      {scan.value?.savedAs && (
        <p class="callout good" role="status">
          Saved as {scan.value?.savedAs}
        </p>
      )}
    </>
  );
}

/** The colour profile that scans use, the robot's too. */
export function ProfileChoice() {
  const { profile, profiles = [] } = scan.value ?? {};
  const names = [...new Set([...profiles, ...(profile ? [profile] : [])])];
  if (names.length === 0) return null;
  return (
    <label class="field">
      Profile
      <select
        value={profile ?? ""}
        onChange={({ currentTarget }) => tell({ order: "use", name: currentTarget.value || undefined })}
      >
        <option value="">None</option>
        {names.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
