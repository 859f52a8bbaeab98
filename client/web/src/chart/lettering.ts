// Names. They keep their size on the screen, so they are set afresh for each scale: the most
// important first, each in the first position that is free, or not at all.
import type { Sheet } from "../board/atlas";
import { HEX } from "../board/grid";
import { apart, bearing, between, boxAround, clamp, overlap, plus } from "../board/plane";
import type { Box, Point } from "../board/plane";
import * as pb from "../pb";
import type { Courses } from "./courses";
import { INK, SERIF, counterPixels, type Feature, type Pen } from "./ink";

interface Hand {
  style: string;
  size: number; // pixels, at a middling scale
  colour: string;
  from: number; // the least width of a hex, in pixels, at which it is shown
  capitals?: boolean;
}

// In order of importance.
const HANDS: Record<string, Hand> = {
  city: { style: "700", size: 16, colour: "#241b14", from: 0, capitals: true },
  fortress: { style: "700", size: 13, colour: "#241b14", from: 0, capitals: true },
  town: { style: "700", size: 13.5, colour: "#2d231a", from: 13 },
  river: { style: "italic 500", size: 14, colour: "#23576f", from: 13 },
  village: { style: "italic 500", size: 12.5, colour: "#3d3126", from: 27 },
  chateau: { style: "italic 500", size: 12, colour: "#6d2a1f", from: 27 },
  woods: { style: "italic 500", size: 13, colour: "#2f4520", from: 24 },
  stream: { style: "italic 500", size: 11.5, colour: "#2b617a", from: 44 },
};

interface Setting {
  at: Point;
  angle: number;
}

interface Name {
  text: string;
  kind: string;
  /** Where it could stand, the best first, given its size in the map's units. */
  settings(width: number, height: number): Setting[];
}

function placeName(sheet: Sheet, { name, kind, hex }: pb.HexMapData_Place, pixel: number): Name {
  const centre = sheet.grid.centre(hex);
  // Far enough out that a counter in the hex leaves the name legible.
  const gap = Math.min(kind === "village" ? 50 : 62, 0.54 * counterPixels(HEX / pixel) * pixel);
  return {
    text: name,
    kind: Object.hasOwn(HANDS, kind) ? kind : "village",
    settings(width, height) {
      const [x, y] = [gap + width / 2, gap + height * 0.4];
      const slant = { x: x * 0.8, y: y * 0.8 };
      const offsets = [{ x: 0, y }, { x: 0, y: -y }, { x, y: 0 }, { x: -x, y: 0 }, slant];
      offsets.push({ ...slant, x: -slant.x }, { ...slant, y: -slant.y });
      if (kind === "woods") offsets.unshift({ x: 0, y: 0 });
      return offsets.map((offset) => ({ at: plus(centre, offset), angle: 0 }));
    },
  };
}

/** Beside the straightest reaches of a stretch of river. */
function besideWater(points: Point[], width: number, height: number): Setting[] {
  const span = Math.max(4, Math.ceil(width / 8));
  const found: (Setting & { bend: number })[] = [];
  for (let i = 0; i + span < points.length; i += 3) {
    const [a, b] = [points[i], points[i + span]].sort((p, q) => p.x - q.x);
    const angle = bearing(a, b);
    const normal = { x: Math.sin(angle), y: -Math.cos(angle) };
    const swings = points
      .slice(i, i + span)
      .map((p) => (p.x - a.x) * normal.x + (p.y - a.y) * normal.y);
    const lift = Math.max(...swings) + 7 + height / 2;
    const at = plus(between(a, b), { x: normal.x * lift, y: normal.y * lift });
    found.push({ at, angle, bend: lift + 14 * Math.abs(angle) - apart(a, b) / 4 });
  }
  return found.sort((a, b) => a.bend - b.bend);
}

function waterNames(courses: Courses, pixel: number): Name[] {
  const stretch = Math.ceil(75 * pixel); // a long river is named again about every 650 pixels
  return courses.waters.flatMap(({ name, kind, points }) =>
    Array.from({ length: name ? Math.max(1, Math.round(points.length / stretch)) : 0 }, (_, i) => ({
      text: name,
      kind: kind === pb.WaterKind.STREAM ? "stream" : "river",
      settings: (width, height) =>
        besideWater(points.slice(i * stretch, (i + 0.8) * stretch), width, height),
    })),
  );
}

function boxOf({ at, angle }: Setting, width: number, height: number): Box {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const [x, y] = [(width * cos + height * sin) / 2, (width * sin + height * cos) / 2];
  return { left: at.x - x, right: at.x + x, top: at.y - y, bottom: at.y + y };
}

function written(text: string, font: string, hand: Hand, setting: Setting): Feature["draw"] {
  return (pen, pixel) => {
    pen.translate(setting.at.x, setting.at.y);
    pen.rotate(setting.angle);
    pen.scale(pixel, pixel);
    pen.font = font;
    pen.strokeStyle = INK.paper + "d8";
    pen.lineWidth = 3.2;
    pen.strokeText(text, 0, 0);
    pen.fillStyle = hand.colour;
    pen.fillText(text, 0, 0);
  };
}

/** `reserved` is ground that no name may cover. */
export function lettering(
  sheet: Sheet,
  courses: Courses,
  pen: Pen,
  pixel: number,
  reserved: Box[],
): Feature[] {
  const hexPixels = HEX / pixel;
  const growth = clamp(0.74 + hexPixels / 190, 0.84, 1.45);
  const order = Object.keys(HANDS);
  const names = sheet.data.places
    .map((place) => placeName(sheet, place, pixel))
    .concat(waterNames(courses, pixel))
    .filter(({ kind }) => hexPixels >= HANDS[kind].from)
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  const taken = [...sheet.places.values()]
    .map(({ hex, kind }) => boxAround([sheet.grid.centre(hex)], kind === "village" ? 12 : 26))
    .concat(reserved);

  return names.flatMap((name) => {
    const hand = HANDS[name.kind];
    const text = hand.capitals ? [...name.text.toUpperCase()].join("\u200a") : name.text;
    const font = `${hand.style} ${(hand.size * growth).toFixed(1)}px ${SERIF}`;
    pen.font = font;
    const [width, height] = [(pen.measureText(text).width + 4) * pixel, hand.size * growth * pixel];
    const setting = name.settings(width, height).find((candidate) => {
      const box = boxOf(candidate, width, height);
      return !taken.some((other) => overlap(box, other));
    });
    if (!setting) return [];
    taken.push(boxOf(setting, width, height));
    const box = boxOf(setting, width + 8 * pixel, height * 2);
    return [{ box, draw: written(text, font, hand, setting) }];
  });
}
