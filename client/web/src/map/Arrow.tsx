import type { JSX } from "preact";
import { bearing, between, clamp, pathData, towards, type Point } from "../board/plane";
import { curveThrough } from "../chart/ink";
import type { Drawing } from "./drawing";

interface Props {
  drawing: Drawing;
  hexes: number[];
  kind: string;
  short?: boolean;
}

/** An arrow through hexes, from the edge of a counter. With `short`, it stops at the edge of another. */
export function Arrow({ drawing, hexes, kind, short }: Props): JSX.Element | null {
  const points = hexes.filter((hex, i) => hex !== hexes[i - 1]).map(drawing.at);
  if (points.length < 2) return null;
  const last = points.length - 1;
  // A leg may be several hexes long.
  const step = (from: Point, to: Point, hexes: number): Point =>
    towards(from, bearing(from, to), hexes * drawing.hexPixels);
  const [start, end] = [
    step(points[0], points[1], 0.3),
    step(points[last], points[last - 1], kind === "trail" ? 0.62 : 0.5),
  ];
  points[0] = start;
  if (short) points[last] = end;
  const eased = points.map((p, i) =>
    i && i < last ? between(p, between(points[i - 1], points[i + 1]), 0.35) : p,
  );
  const curve = curveThrough(eased);
  const [tip, angle] = [points[last], bearing(curve.at(-2)!, points[last])];
  const size = clamp(drawing.hexPixels * 0.2, 9, 14) * (kind === "assault" ? 1.1 : 0.9);
  const head = [
    towards(tip, angle, size),
    towards(tip, angle + 2.35, size),
    towards(tip, angle, -0.3 * size),
    towards(tip, angle - 2.35, size),
  ];
  return (
    <g class={`arrow ${kind}`}>
      <path class="casing" d={pathData(curve)} />
      <path class="shaft" d={pathData(curve)} />
      <path class="head" d={`${pathData(head)}z`} />
    </g>
  );
}
