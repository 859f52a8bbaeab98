import type { JSX } from "preact";
import { pathData, towards, type Point } from "../board/plane";

function hexagon(centre: Point, radius: number, turn: number): string {
  const corners = [0, 1, 2, 3, 4, 5].map((i) => towards(centre, turn + (i * Math.PI) / 3, radius));
  return `${pathData(corners)}z`;
}

function flower(centre: Point, radius: number, turn: number): Point[] {
  const petals = [0, 1, 2, 3, 4, 5].map((i) => turn + ((i + 0.5) * Math.PI) / 3);
  return [centre, ...petals.map((angle) => towards(centre, angle, radius * Math.sqrt(3)))];
}

/** The game's idea in one picture: a coarse grid, and a finer one inside it. */
export function Vignette(): JSX.Element {
  const [origin, turn] = [{ x: 0, y: 0 }, Math.PI / 6];
  const coarse = flower(origin, 56, turn).map((centre) => hexagon(centre, 56, turn));
  const fine = flower(origin, 28, turn).map((centre) => hexagon(centre, 28, turn));
  const river = "M-150 40C-110 10-90 62-50 44S0 20 24 30S80 10 96-14S130-20 150-40";
  const road = "M-62 138C-40 90-14 70-8 30S10-30 4-60S30-110 44-140";
  return (
    <svg class="vignette" viewBox="-152 -146 304 292" aria-hidden="true">
      <path d={coarse.join("")} fill="#e6dab9" stroke="#8a7657" />
      <path d={fine.join("")} fill="#f7f0dc" stroke="#7d2f55" />
      <g fill="none" stroke-linecap="round">
        <path d={river} stroke="#3d7189" stroke-width="8" />
        <path d={river} stroke="#9cc3cf" stroke-width="5.500" />
        <path d={road} stroke="#5b4027" stroke-width="6" />
        <path d={road} stroke="#dfa356" stroke-width="3.600" />
      </g>
      <g stroke="#fffaf0" stroke-width="1.600">
        <rect x="-66" y="66" width="38" height="38" rx="4" fill="#2b4c9b" stroke="#1c1712" />
        <path d="M-58 78h22v14h-22zl22 14m-22 0l22-14" fill="none" />
        <rect x="9" y="-57" width="30" height="30" rx="3" fill="#a8322a" stroke="#1c1712" />
        <path d="M15 -48h18v12h-18zm0 12l18-12" fill="none" />
      </g>
    </svg>
  );
}
