// What the player can do and what has just been done, drawn over the map.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { onTactical, type Atlas, type Spot } from "../board/atlas";
import { clamp, plus } from "../board/plane";
import { entryLetterRadius } from "../chart/borders";
import { useGame, type Game } from "../game/game";
import { isHostile, isRoute, leavesTheMap } from "../game/orders";
import { pieceIn, spotOf, whereabouts } from "../game/roster";
import * as pb from "../pb";
import { mpText } from "../words";
import { Annotations } from "./Annotations";
import { Arrow } from "./Arrow";
import { translation, type Drawing } from "./drawing";
import { ProposedPlans } from "./Ghosts";
import { Riders } from "./Riders";
import { isMarch } from "./Stacks";

interface Props {
  drawing: Drawing;
}

const MOST_TRAILS = 30;

const hasLetter = (atlas: Atlas, { map }: Drawing, hex: number): boolean =>
  map === pb.Map.CAMPAIGN && !!atlas.entries.get(hex)?.letter;

function Reach({ drawing }: Props): JSX.Element | null {
  const { builder, prompt, atlas } = useGame();
  const answer = builder.answer.value;
  const reach = answer?.map === drawing.map ? answer.reach : [];
  const outline = useMemo(() => drawing.region(reach.map(({ hex }) => hex)), [answer, drawing]);
  if (!reach.length) return null;
  const priced = prompt.value.decision !== pb.Decision.DEPLOY && drawing.hexPixels > 25;
  const size = clamp(drawing.hexPixels * 0.27, 10.5, 17);
  return (
    <g class="reach">
      {reach.map(({ hex, passing, contact, extended }) => (
        <path
          key={hex}
          d={drawing.hexagon(hex)}
          data-hex={hex}
          class={
            passing ? "passing" : contact ? "stop contact" : extended ? "stop extended" : "stop"
          }
        />
      ))}
      <path class="bound" d={outline} />
      {priced &&
        reach
          .filter(({ hex }) => !hasLetter(atlas, drawing, hex))
          .map(({ hex, cost, contact, extended }) => {
            const { x, y } = drawing.at(hex);
            return (
              <text
                key={hex}
                x={x}
                y={y + size * 0.35}
                font-size={size}
                class={contact ? "contact" : extended ? "extended" : ""}
              >
                {mpText(cost)}
                {contact ? "!" : ""}
              </text>
            );
          })}
    </g>
  );
}

/** The retreat or the pursuit that ends in the hex under the pointer. */
function OfferedRoute({ drawing }: Props): JSX.Element | null {
  const { builder, screen } = useGame();
  const pointed = screen.pointed.value;
  const option = pointed && !builder.draft.value && builder.targetsAt(pointed).find(isRoute);
  return option ? (
    <Arrow drawing={drawing} hexes={drawing.own(option.forecast?.path ?? [])} kind="march" />
  ) : null;
}

/** The way to the hex under the pointer. */
function Route({ drawing }: Props): JSX.Element | null {
  const { builder, screen } = useGame();
  const pointed = screen.pointed.value;
  if (
    builder.draft.value ||
    pointed?.map !== drawing.map ||
    builder.answer.value?.map !== drawing.map
  )
    return null;
  const hexes: number[] = [];
  for (
    let step = builder.reach.value.get(pointed.hex);
    step && !hexes.includes(step.hex);
    step = builder.reach.value.get(step.from)
  )
    hexes.unshift(step.hex);
  const start = spotOf(builder.piece.value);
  if (hexes.length && start?.map === drawing.map) hexes.unshift(start.hex);
  return <Arrow drawing={drawing} hexes={hexes} kind="march" />;
}

function Forecast({ drawing }: Props): JSX.Element | null {
  const { builder, view } = useGame();
  const forecast = builder.forecast.value;
  const order = builder.preview.value?.order ?? builder.draft.value;
  if (order?.kind.case === "attack") {
    const { pieces, hexes } = order.kind.value;
    const from = new Set(
      drawing.own(pieces.flatMap((id) => spotOf(pieceIn(view.value, id)) ?? [])),
    );
    const pairs = [...from].flatMap((a) =>
      hexes.filter((b) => drawing.grid.around(a).includes(b)).map((b) => [a, b]),
    );
    return (
      <g>
        {pairs.map((pair) => (
          <Arrow key={pair.join()} drawing={drawing} hexes={pair} kind="assault" short />
        ))}
      </g>
    );
  }
  if (!forecast || order?.kind.case === "order") return null;
  const dispatch = !order || order.kind.case === "command";
  return (
    <g>
      {drawing.own(forecast.risks).map((hex) => (
        <path key={hex} class="risk" d={drawing.hexagon(hex, 0.92)} />
      ))}
      <Arrow
        drawing={drawing}
        hexes={drawing.own(forecast.path)}
        kind={dispatch ? "dispatch" : "march"}
        short={dispatch}
      />
      {!!forecast.edge && drawing.map === pb.Map.TACTICAL && (
        <path class="goal" d={drawing.hexagon(forecast.edge)} />
      )}
    </g>
  );
}

/** The hexes that a draft names, so that a click shows even if the order is refused. */
function draftedSpots(game: Game): Spot[] {
  const kind = game.builder.draft.value?.kind;
  const on = (hexes: number[], map = game.map.value): Spot[] => hexes.map((hex) => ({ map, hex }));
  if (kind?.case === "move") return on(kind.value.path, game.builder.answer.value?.map);
  if (kind?.case === "command") return on(kind.value.via);
  if (kind?.case === "attack") return on(kind.value.hexes);
  if (kind?.case === "retreat")
    return [...on(kind.value.path), ...kind.value.onward.map(onTactical)];

  if (kind?.case === "march") return [onTactical(kind.value.hex)];
  return kind?.value && "hex" in kind.value ? on([kind.value.hex]) : [];
}

function Targets({ drawing }: Props): JSX.Element {
  const game = useGame();
  const { targets, preview } = game.builder;
  const here = targets.value.filter(({ spot }) => spot.map === drawing.map);
  // A click takes the first option for its hex.
  const byHex = new Map(here.map(({ spot, option }) => [spot.hex, option] as const).reverse());
  const previewed = here.find(({ option }) => option === preview.value)?.spot;

  return (
    <g>
      {[...byHex].map(([hex, option]) => (
        <path
          key={hex}
          data-hex={hex}
          class={`target ${isHostile(option) ? "hostile" : option.forecast?.risks.length ? "risky" : ""} ${leavesTheMap(option) ? "exit" : ""}`}
          d={drawing.hexagon(hex, isHostile(option) ? 1.04 : 0.92)}
        />
      ))}
      {drawing.own([...draftedSpots(game), ...(previewed ? [previewed] : [])]).map((hex) => (
        <path key={hex} class="goal" d={drawing.hexagon(hex)} />
      ))}
    </g>
  );
}

/** The marches of the step being replayed, or the other side's since one's own last. */
function Trails({ drawing }: Props): JSX.Element {
  const { log, frame, seat, seats, status } = useGame();
  const marches = log.value.slice(-4 * MOST_TRAILS).filter(isMarch);
  const mover = seats.plays(seat.value) ? undefined : marches.at(-1)?.seat;
  const since = marches.findLastIndex((entry) =>
    mover ? entry.seat !== mover : entry.seat === seat.value,
  );
  const recent = marches
    .slice(since + 1)
    .filter(({ turn }) => !mover || turn === status.value.turn?.label);
  return (
    <g>
      {(frame.value?.news.filter(isMarch) ?? recent.slice(-MOST_TRAILS)).map((entry, i) => (
        <Arrow key={i} drawing={drawing} hexes={drawing.own(entry.path)} kind="trail" short />
      ))}
    </g>
  );
}

function MarchOrder({ drawing }: Props): JSX.Element | null {
  const { builder, view } = useGame();
  const piece = builder.piece.value;
  const from = whereabouts(view.value, piece);
  if (!piece?.marchTo || from?.map !== drawing.map) return null;
  return <Arrow drawing={drawing} hexes={[from.hex, piece.marchTo]} kind="dispatch" />;
}

/** What lies under the counters. */
export function GroundMarks({ drawing }: Props): JSX.Element {
  const battle = useGame().view.value.battle?.location;
  return (
    <g>
      <Trails drawing={drawing} />
      <Reach drawing={drawing} />
      <Targets drawing={drawing} />
      {battle?.map === drawing.map && <path class="battle" d={drawing.hexagon(battle.hex, 1.2)} />}
      <MarchOrder drawing={drawing} />
    </g>
  );
}

/** On each entry hex within reach, the turn in which the force would arrive. */
function Arrivals({ drawing }: Props): JSX.Element {
  const { builder, atlas } = useGame();
  const size = clamp(drawing.hexPixels / 44, 0.8, 1.3);
  return (
    <g>
      {[...builder.transfers.value].map(([hex, { forecast }]) => {
        // The badge goes under the force's own counter, or under the entry's letter.
        const underLetter = hasLetter(atlas, drawing, hex)
          ? entryLetterRadius(1 / drawing.scale) + 9 * size
          : 0;
        const lift =
          hex === builder.piece.value?.hex ? Math.max(22, drawing.hexPixels * 0.55) : underLetter;
        return (
          <g
            key={hex}
            data-entry={hex}
            class={`arrival ${forecast?.blocked ? "blocked" : ""}`}
            transform={`${translation(plus(drawing.at(hex), { x: 0, y: lift }))} scale(${size})`}
          >
            <rect x="-16" y="-9" width="32" height="18" rx="9" />
            <text y="4.300">{forecast?.blocked ? "held" : forecast?.arrival?.label}</text>
          </g>
        );
      })}
    </g>
  );
}

function Pointer({ drawing }: Props): JSX.Element {
  const { screen, atlas } = useGame();
  const pointed = screen.pointed.value;
  const beacon = screen.beacon.value.hex;
  const marked = drawing.own(
    screen.hovered.value.length ? screen.hovered.value : screen.marked.value,
  );
  const ends = [...new Set(marked.length ? [marked[0], marked.at(-1)!] : [])];
  return (
    <g>
      {pointed && screen.fanned.value?.map !== drawing.map && (
        <path class="pointed" d={drawing.region(atlas.project(pointed, drawing.map))} />
      )}
      {!!beacon && drawing.map === pb.Map.CAMPAIGN && (
        <circle
          class="beacon"
          transform={translation(drawing.at(beacon))}
          r={Math.max(22, 0.65 * drawing.hexPixels)}
        />
      )}
      <Arrow drawing={drawing} hexes={marked} kind="march" />
      {ends.map((hex) => (
        <path key={hex} class="marked" d={drawing.hexagon(hex, 1.15)} />
      ))}
    </g>
  );
}

/** A replay has no prompt to say where the fighting is, and counters hide the mark under them. */
function BattleRing({ drawing }: Props): JSX.Element | null {
  const at = useGame().frame.value?.view.battle?.location;
  return at?.map === drawing.map ? <path class="clash" d={drawing.hexagon(at.hex, 1.3)} /> : null;
}

/** What a review would have done at the step on show. A ring marks those who should have stayed. */
function BetterMoves({ drawing }: Props): JSX.Element | null {
  const { playback, frame } = useGame();
  const reviewed = playback.reviewed.value;
  if (!reviewed || reviewed.frame !== frame.value) return null;
  return (
    <g class="better">
      {reviewed.mistake.better.map(({ label, forecast }) => {
        const hexes = drawing.own(forecast?.path ?? []);
        return hexes.length === 1 ? (
          <path key={label} class="stay" d={drawing.hexagon(hexes[0], 1.1)} />
        ) : (
          <Arrow key={label} drawing={drawing} hexes={hexes} kind="planned" />
        );
      })}
    </g>
  );
}

/** What lies over the counters. */
export function TopMarks({ drawing }: Props): JSX.Element {
  return (
    <g>
      <Annotations drawing={drawing} />
      <Riders drawing={drawing} />
      <BattleRing drawing={drawing} />
      <BetterMoves drawing={drawing} />
      <Route drawing={drawing} />
      <OfferedRoute drawing={drawing} />
      <Forecast drawing={drawing} />
      <ProposedPlans drawing={drawing} />
      {drawing.map === pb.Map.CAMPAIGN && <Arrivals drawing={drawing} />}
      <Pointer drawing={drawing} />
    </g>
  );
}
