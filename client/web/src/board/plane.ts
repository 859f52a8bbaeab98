export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Point, k: number): Point => ({ x: a.x * k, y: a.y * k });
export const between = (a: Point, b: Point, t = 0.5): Point => plus(a, times(minus(b, a), t));
export const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const bearing = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);
export const clamp = (n: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, n));

export const towards = (from: Point, angle: number, length: number): Point => ({
  x: from.x + Math.cos(angle) * length,
  y: from.y + Math.sin(angle) * length,
});

export function boxAround(points: Point[], margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

export const middle = (box: Box): Point => ({
  x: (box.left + box.right) / 2,
  y: (box.top + box.bottom) / 2,
});

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const encloses = (outer: Box, inner: Box): boolean =>
  outer.left <= inner.left &&
  outer.right >= inner.right &&
  outer.top <= inner.top &&
  outer.bottom >= inner.bottom;

/** A line as the data of an SVG path, which a canvas's Path2D reads too. */
export const pathData = (points: Point[], scale = 1): string =>
  points
    .map((p, i) => `${i ? "L" : "M"}${(p.x * scale).toFixed(1)} ${(p.y * scale).toFixed(1)}`)
    .join("");

export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];

/** The transform, in a canvas's order, that takes three points to three others. */
export function affineThrough(from: Point[], to: Point[]): Affine {
  const [u, v] = [minus(from[1], from[0]), minus(from[2], from[0])];
  const [p, q] = [minus(to[1], to[0]), minus(to[2], to[0])];
  const area = u.x * v.y - u.y * v.x;
  const perX = times(minus(times(p, v.y), times(q, u.y)), 1 / area);
  const perY = times(minus(times(q, u.x), times(p, v.x)), 1 / area);
  const shift = minus(to[0], plus(times(perX, from[0].x), times(perY, from[0].y)));
  return [perX.x, perX.y, perY.x, perY.y, shift.x, shift.y];
}
