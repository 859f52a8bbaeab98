// The panel that answers the prompt.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAPS, mapName } from "../board/atlas";
import { useGame } from "../game/game";
import { aimOf, isRoute, kindOf, leavesTheMap, subjectOf } from "../game/orders";
import { headsForce, pieceIn, spotOf } from "../game/roster";
import { Emblem } from "../map/Counter";
import * as pb from "../pb";
import { BattleCard } from "./BattleCard";
import { Briefing } from "./Briefing";
import { CombatPlan } from "./CombatPlan";
import { CorpsList } from "./CorpsList";
import { Draft } from "./Draft";
import { Ending } from "./Ending";
import { FormationDraft, Formations } from "./Formations";
import { UnopenedLinks } from "./Links";
import { Losses } from "./Losses";
import { FoldedOptions, Options } from "./Options";
import { Passing } from "./Passing";
import { PieceRow } from "./PieceRow";
import { Planning } from "./Planning";
import { ReviewedMistake } from "./Review";
import { Sandbox } from "./Sandbox";
import { Inspected, Selected } from "./Selected";
import { Story } from "./Story";
import { Umpire } from "./Umpire";

function Commands(): JSX.Element {
  const { view, roster } = useGame();
  const { command } = view.value;
  const serves = (army: string): boolean =>
    !command || command.pieces.some((piece) => roster.armyOf(piece) === army);
  const armies = view.value.armies.filter(({ id, own, commands }) => own && commands && serves(id));
  return (
    <div class="commands">
      {armies.map(({ id, commands, commandsLeft }) => (
        <p key={id}>
          <Emblem armyStyle={roster.armyStyle(id)} /> {roster.armyStyle(id).name} commands
          <span class="seals" role="img" aria-label={`${commandsLeft} of ${commands} left`}>
            {Array.from({ length: commands }, (_, i) => (
              <i key={i} class={i < commandsLeft ? "on" : ""} />
            ))}
          </span>
        </p>
      ))}
    </div>
  );
}

/** The computer's suggestion becomes a draft, which the player may give or drop. */
function Hint(): JSX.Element | null {
  const game = useGame();
  const [thinking, setThinking] = useState(false);
  if (game.info.rated || !game.session.table.value.chairs.some(({ bot }) => bot)) return null;
  const ask = async (): Promise<void> => {
    const asked = game.view.peek();
    setThinking(true);
    const { case: kind, value } = await game.session.connection.ask({
      case: "hint",
      value: { level: "strong" },
    });
    setThinking(false);
    if (kind === "error") game.showError(value.text);
    if (kind !== "advice" || game.view.peek() !== asked) return;
    const subject = subjectOf({ order: value.order } as pb.Option);
    if (subject) game.builder.select(subject);
    game.builder.propose(value.order!);
    game.builder.hint.value = value;
  };
  return (
    <button class="text" disabled={thinking} onClick={ask}>
      {thinking ? "Thinking…" : "What would the computer do?"}
    </button>
  );
}

function Pieces({ title, pieces }: { title: string; pieces: pb.Piece[] }): JSX.Element | null {
  return pieces.length ? (
    <>
      <h3>{title}</h3>
      {pieces.map((piece) => (
        <PieceRow key={piece.id} piece={piece} placed />
      ))}
    </>
  ) : null;
}

function Queues(): JSX.Element {
  const game = useGame();
  const view = game.view.value;
  const queued = view.queue.flatMap(({ force }) => pieceIn(view, force) ?? []);
  const sideOf = (piece: pb.Piece): pb.Seat => game.roster.armyStyle(piece.army).side;
  return (
    <section aria-label="Queues">
      {[...new Set(queued.map(sideOf))].sort().map((side) => (
        <Pieces
          key={side}
          title={`${game.seats.sideName(side)} queue`}
          pieces={queued.filter((piece) => sideOf(piece) === side)}
        />
      ))}
    </section>
  );
}

const MOST_LISTED_RETREATS = 3;

function RetreatAdvice({ routes }: { routes: pb.Option[] }): JSX.Element {
  const { screen, map } = useGame();
  const ends = routes.flatMap((route) => aimOf(route, map.value) ?? []);
  return (
    <>
      <p>
        <b>Choose a lit hex on the map</b> to end the retreat there.
        {routes.some(({ forecast }) => forecast?.risks.length) &&
          " A red one is reached through an enemy zone of control."}
        {routes.some(leavesTheMap) && " A dashed one leads off the map."} To go by a way of your
        own, first choose the hexes on it.
      </p>
      {MAPS.filter((other) => !screen.shows(other) && ends.some((end) => end.map === other)).map(
        (other) => (
          <button
            key={other}
            onClick={() => screen.reveal(ends.filter((end) => end.map === other))}
          >
            Show the routes that end on the {mapName(other)} map
          </button>
        ),
      )}
    </>
  );
}

function Decision(): JSX.Element {
  const { prompt, view, builder } = useGame();
  const { decision, options, owed, pieces } = prompt.value;
  const byPiece = decision <= pb.Decision.REACT;
  const onMap = (option: pb.Option): boolean =>
    !!spotOf(pieceIn(view.value, subjectOf(option) ?? ""));
  const relayed = options.filter(({ fact }) => fact?.kind === pb.Fact_Kind.DO_SEND_COMMAND);
  const offered = options.filter(
    (option) =>
      !["end", "undo"].includes(kindOf(option)!) &&
      !(byPiece && onMap(option)) &&
      !relayed.includes(option),
  );
  const ready = view.value.pieces.filter(({ id }) => builder.ready.value.has(id));
  const routes = decision === pb.Decision.RETREAT ? offered.filter(isRoute) : [];
  const many = routes.length > MOST_LISTED_RETREATS;
  const waiting = (piece: pb.Piece): boolean => piece.place === pb.Place.QUEUED;
  const apart = (piece: pb.Piece): boolean =>
    piece.place === pb.Place.TACTICAL || headsForce(piece);
  return (
    <section aria-label="Decision">
      {decision === pb.Decision.MOVE && <Commands />}
      {decision === pb.Decision.MOVE && <Formations />}
      <FoldedOptions title="Send a command to an ally’s leader" options={relayed} />
      {decision === pb.Decision.ATTACK && <CombatPlan />}
      {many && <RetreatAdvice routes={routes} />}
      <Options options={offered.filter((option) => !(many && routes.includes(option)))} />
      {many && <FoldedOptions title="Every route, as a list" options={routes} />}
      {!many && routes.some(({ forecast }) => forecast) && (
        <p class="advice">Or choose a hex on the map to retreat through.</p>
      )}
      {decision === pb.Decision.PURSUE && <p class="advice">Or choose a lit hex on the map.</p>}
      {decision === pb.Decision.ATTACK && options.some((option) => kindOf(option) === "attack") && (
        <p class="advice">
          Choose an enemy on the map to see the odds and to group the attack yourself.
        </p>
      )}
      {decision === pb.Decision.LOSSES && owed > 0 && <Losses key={`${owed} ${pieces}`} />}
      <Hint />
      {byPiece && <CorpsList title="Due to enter" pieces={ready.filter(waiting)} />}
      {byPiece && (
        <CorpsList
          title="Ready for orders"
          pieces={ready.filter((piece) => !waiting(piece) && apart(piece))}
        />
      )}
    </section>
  );
}

export function Orders(): JSX.Element {
  const game = useGame();
  const { builder } = game;
  const [draft, piece, inspected] = [
    builder.draft.value,
    builder.piece.value,
    builder.inspected.value,
  ];
  const { battle } = game.view.value;
  const commanding = game.plays && !game.sandbox && !game.over.value && !game.frame.value;
  const umpire = (game.umpiring.value || (game.sandbox && piece)) && (
    <Umpire key={piece?.id} piece={piece} />
  );
  const tool = game.plan.tool.value;
  const detail = piece ? (
    <Selected piece={piece}>{umpire}</Selected>
  ) : (
    inspected && <Inspected spot={inspected} />
  );
  if (game.narrated) return <Story>{detail}</Story>;
  if (tool) return <Planning tool={tool} />;
  if (draft?.kind.case === "order") return <FormationDraft drafted={draft.kind.value} />;
  if (draft) return <Draft draft={draft} />;
  if (detail) return detail;
  return (
    <>
      {game.status.value.phase === pb.Phase.OVER && <Ending />}
      <ReviewedMistake />
      {battle?.location && <BattleCard battle={battle} />}
      <UnopenedLinks />
      {game.sandbox && <Sandbox session={game.sandbox} />}
      {commanding && <Passing />}
      {!!game.prompt.value.decision && <Decision />}
      {commanding && !game.prompt.value.decision && <Formations title="Prepare your next turn" />}
      {umpire}
      <Queues />
      <Briefing />
    </>
  );
}
