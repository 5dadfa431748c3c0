import type { Plot } from "../../api";
import { compact } from "../../format";

/** A line that stretches to its box. The labels are HTML, so they do not stretch with it. */
export function Chart({ plot }: { plot: Plot }) {
  const { points } = plot;
  const height = (y: number) => (plot.logarithmic ? Math.log1p(y) : y);
  const [left, right] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
  const top = Math.max(1, ...points.map(([, y]) => y));
  const line = points.map(
    ([x, y]) => `${((x - left) / (right - left || 1)) * 100},${100 - (height(y) / height(top)) * 100}`,
  );
  const latest = points.at(-1)?.[1] ?? 0;
  return (
    <figure class="chart">
      <figcaption>
        {plot.y}: <b>{compact(latest)}</b> {plot.logarithmic && "(log)"}
      </figcaption>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={`${plot.y} by ${plot.x}`}>
        <polygon points={`0,100 ${line.join(" ")} 100,100`} />
        <polyline points={line.join(" ")} />
      </svg>
      <p>
        <span>{compact(left)}</span>
        {plot.x}
        <span>{compact(right)}</span>
      </p>
    </figure>
  );
}
