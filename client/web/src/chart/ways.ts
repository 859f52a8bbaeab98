// Rivers, roads and bridges.
import { pairs, type Sheet } from "../board/atlas";
import { bearing, boxAround, towards, type Point } from "../board/plane";
import * as pb from "../pb";
import type { Courses, WaterCourse } from "./courses";
import { INK, polyline, stroke, type Feature } from "./ink";

// Widths at the source and at the mouth.
const WATER_WIDTHS: Record<number, [number, number]> = {
  [pb.WaterKind.STREAM]: [0.6, 3.4],
  [pb.WaterKind.RIVER]: [4.5, 8],
  [pb.WaterKind.PRIMARY_RIVER]: [10, 15],
};
const PIECE = 24; // points of a long line to a feature, so that a tile draws only what it shows

function inPieces(count: number): [from: number, to: number][] {
  const pieces: [number, number][] = [];
  for (let from = 0; from + 1 < count; from += PIECE) pieces.push([from, from + PIECE + 2]);
  return pieces;
}

function banks({ kind, points }: WaterCourse): [Point[], Point[]] {
  const [source, mouth] = WATER_WIDTHS[kind] ?? WATER_WIDTHS[pb.WaterKind.STREAM];
  const bank = (side: number): Point[] =>
    points.map((point, i) => {
      const along = bearing(points[Math.max(0, i - 1)], points[i + 1] ?? point);
      const width = source + (mouth - source) * Math.sqrt(i / points.length);
      return towards(point, along + (side * Math.PI) / 2, width / 2);
    });
  return [bank(1), bank(-1)];
}

/** All the edges before all the fills, so that a confluence has no line across it. */
export function waters(courses: Courses): Feature[] {
  const reaches = courses.waters.flatMap((course) => {
    const [left, right] = banks(course);
    return inPieces(left.length).map((piece) => {
      const shore = [...left.slice(...piece), ...right.slice(...piece).reverse()];
      return { box: boxAround(shore, 14), path: polyline(shore), kind: course.kind };
    });
  });
  const edges = reaches.map(({ box, path, kind }): Feature => ({
    box,
    draw(pen, pixel) {
      const stream = kind === pb.WaterKind.STREAM;
      stroke(pen, path, stream ? "#5d93a8" : INK.bank, Math.max(stream ? 1.2 : 2.4, pixel * 0.9));
    },
  }));
  const fills = reaches.map(({ box, path }): Feature => ({
    box,
    draw(pen) {
      pen.fillStyle = INK.water;
      pen.fill(path);
    },
  }));
  return [...edges, ...fills];
}

export function roads(courses: Courses): Feature[] {
  const stretches = [...courses.roads].reverse().flatMap(({ kind, points }) =>
    inPieces(points.length).map((piece) => ({
      box: boxAround(points.slice(...piece), 14),
      path: polyline(points.slice(...piece)),
      primary: kind === pb.RoadKind.PRIMARY,
    })),
  );
  const width = (primary: boolean, pixel: number): number =>
    primary ? Math.max(5.2, 1.7 * pixel) : Math.max(2.8, 0.7 * pixel);
  const casings = stretches.map(({ box, path, primary }): Feature => ({
    box,
    draw(pen, pixel) {
      const casing = Math.max(primary ? 2.4 : 1.8, pixel * (primary ? 1.2 : 1));
      stroke(pen, path, primary ? "#5b4027" : "#6b573c", width(primary, pixel) + casing);
    },
  }));
  const surfaces = stretches.map(({ box, path, primary }): Feature => ({
    box,
    draw: (pen, pixel) =>
      stroke(pen, path, primary ? INK.highway : INK.byway, width(primary, pixel)),
  }));
  return [...casings, ...surfaces];
}

export const PARAPETS = "M-15 -11L-10 -6H10L15 -11M-15 11L-10 6H10L15 11";

export function bridges(sheet: Sheet, courses: Courses): Feature[] {
  const parapets = new Path2D(PARAPETS);
  return pairs(sheet.data.bridges).map(([a, b]) => {
    const { at, angle } = courses.crossing(a, b);
    return {
      box: boxAround([at], 24),
      draw(pen, pixel) {
        pen.translate(at.x, at.y);
        pen.rotate(angle);
        pen.fillStyle = INK.byway;
        pen.fillRect(-11, -6, 22, 12);
        stroke(pen, parapets, INK.line, Math.max(2.4, pixel));
      },
    };
  });
}
