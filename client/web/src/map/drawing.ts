import type { Spot } from "../board/atlas";
import { HEX, type Grid } from "../board/grid";
import { pathData, plus, times, type Point } from "../board/plane";
import type { Chart } from "../chart/chart";
import type { Courses } from "../chart/courses";
import type * as pb from "../pb";

export const translation = ({ x, y }: Point): string =>
  `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** One map at one scale: where hexes lie in pixels, for what is drawn over the tiles. */
export class Drawing {
  readonly map: pb.Map;
  readonly grid: Grid;
  readonly courses: Courses;
  readonly hexPixels: number;

  constructor(
    chart: Chart,
    readonly scale: number,
  ) {
    this.map = chart.sheet.map;
    this.grid = chart.sheet.grid;
    this.courses = chart.courses;
    this.hexPixels = HEX * scale;
  }

  readonly at = (hex: number): Point => times(this.grid.centre(hex), this.scale);

  /** Those of the spots that are on this map. */
  own(spots: Spot[]): number[] {
    return spots.filter(({ map, hex }) => map === this.map && hex).map(({ hex }) => hex);
  }

  hexagon(hex: number, size = 1): string {
    const corners = this.grid.shape.map((corner) =>
      plus(this.grid.centre(hex), times(corner, size)),
    );
    return `${pathData(corners, this.scale)}z`;
  }

  region(hexes: Iterable<number>): string {
    return this.grid
      .outline(hexes)
      .map((loop) => `${pathData(loop, this.scale)}z`)
      .join("");
  }
}
