// The order that is being put together: its details, its forecast, and the button that gives it.
import type { JSX } from "preact";
import { onCampaign, onTactical, sameSpot } from "../board/atlas";
import { useGame, type Game } from "../game/game";
import { amended, sameOrder, toggled } from "../game/orders";
import { headsForce, pieceIn, spotOf } from "../game/roster";
import { facesAt } from "../game/stacks";
import { Chit } from "../map/Counter";
import * as pb from "../pb";
import { Check, Segments, Select, type Choice } from "../ui/controls";
import { capitalised } from "../words";
import { Forecast, Outcomes, Refusals } from "./Forecast";
import { PiecePicker } from "./PieceRow";

interface Editing<T> {
  value: T;
  amend(changes: Partial<T>): void;
}

function Transfer({ value, amend }: Editing<pb.Order_Move>): JSX.Element | null {
  const { atlas, builder } = useGame();
  const entry = atlas.entries.get(value.path.at(-1) ?? builder.piece.value?.hex ?? 0);
  if (!entry || builder.piece.value?.place !== pb.Place.CAMPAIGN) return null;
  const ways: Choice<boolean>[] = [
    [true, "Enter the tactical map"],
    [false, "Stay on this map"],
  ];
  const edges = entry.edges.map((edge): Choice<number> => [edge, atlas.name(onTactical(edge))]);
  return (
    <>
      {value.path.length > 0 && (
        <Segments
          label="Stay or enter"
          choices={ways}
          value={value.enter}
          onChange={(enter) => amend({ enter, edge: 0, column: false })}
        />
      )}
      {value.enter && (
        <div class="row">
          <Select
            label="Edge hex"
            choices={edges}
            value={value.edge || entry.edges[0]}
            onChange={(edge) => amend({ edge })}
          />
          <Check checked={value.column} onChange={(column) => amend({ column })}>
            In road column
          </Check>
        </div>
      )}
    </>
  );
}

function Move({ value, amend }: Editing<pb.Order_Move>): JSX.Element {
  const { builder } = useGame();
  return (
    <>
      <Transfer value={value} amend={amend} />
      <Check checked={builder.hexByHex.value} onChange={(on) => (builder.hexByHex.value = on)}>
        Choose the way, hex by hex
      </Check>
    </>
  );
}

function Attack({ value, amend }: Editing<pb.Order_Attack>): JSX.Element {
  const game = useGame();
  const { atlas, roster } = game;
  const [view, map] = [game.view.value, game.map.value];
  const targets = value.hexes.map((hex) => ({ map, hex }));
  const able = view.pieces.filter((piece) => {
    const spot = spotOf(piece);
    const fights =
      map === pb.Map.TACTICAL ? piece.combatStrength > 0 : headsForce(piece) && piece.strength > 0;
    const near = spot && fights && targets.some((target) => atlas.touching(spot, target));
    return value.pieces.includes(piece.id) || (near && piece.activity !== pb.Piece_Activity.FOUGHT);
  });
  const enemies = game.enemies.value
    .map(({ location }) => location!)
    .filter((spot, i, all) => !sameSpot(spot, all[i - 1]))
    .filter(
      (spot) =>
        targets.some((t) => sameSpot(t, spot)) ||
        (map === pb.Map.TACTICAL &&
          able.some((piece) => atlas.touching(spotOf(piece) ?? spot, spot))),
    );
  return (
    <>
      <PiecePicker
        pieces={able}
        picked={value.pieces}
        onToggle={(id) => game.builder.choosePieces(toggled(value.pieces, id))}
      >
        {value.pieces.length || game.builder.nobodyChosen.value
          ? "Attackers"
          : "Attackers: all that can be spared, unless you choose"}
      </PiecePicker>
      {map === pb.Map.TACTICAL && (
        <fieldset class="picker">
          <legend>Defenders</legend>
          {enemies.map((spot) => (
            <Check
              key={spot.hex}
              checked={value.hexes.includes(spot.hex)}
              onChange={() => amend({ hexes: toggled(value.hexes, spot.hex) })}
            >
              {facesAt(spot, view, roster)
                .filter(({ strength }) => strength)
                .map((face, i) => (
                  <Chit key={i} face={face} />
                ))}
              <span>{atlas.name(spot)}</span>
            </Check>
          ))}
        </fieldset>
      )}
      {game.builder.mayPitch.value && (
        <Check checked={value.pitched} onChange={(pitched) => amend({ pitched })}>
          Offer a pitched battle
        </Check>
      )}
    </>
  );
}

/** Which of the prompt's pieces go. An order that names none means all that the server would take. */
function WhoGoes({ value }: { value: { pieces: string[] } }): JSX.Element | null {
  const { view, prompt, builder } = useGame();
  const all = prompt.value.pieces;
  const picked = value.pieces.length || builder.nobodyChosen.value ? value.pieces : all;
  const pieces = all.flatMap((id) => pieceIn(view.value, id) ?? []);
  return pieces.length > 1 ? (
    <PiecePicker
      pieces={pieces}
      picked={picked}
      onToggle={(id) => builder.choosePieces(toggled(picked, id))}
    >
      Choose who goes
    </PiecePicker>
  ) : null;
}

function Retreat({ value, amend }: Editing<pb.Order_Retreat>): JSX.Element {
  const { view, prompt } = useGame();
  const tactical = pieceIn(view.value, prompt.value.pieces[0])?.place === pb.Place.TACTICAL;
  return (
    <>
      <p class="advice">Choose hexes to steer the retreat. Choose one again to take it back.</p>
      <WhoGoes value={value} />
      <Check
        checked={tactical ? value.off : value.enter}
        onChange={(on) => amend(tactical ? { off: on } : { enter: on, onward: [] })}
      >
        {tactical ? "Off the edge of the map" : "On to the tactical map"}
      </Check>
    </>
  );
}

function Details({ draft }: { draft: pb.Order }): JSX.Element | null {
  const { builder } = useGame();
  const amend = (changes: object): void => builder.propose(amended(draft, changes));
  const { case: kind, value } = draft.kind;
  if (kind === "move") return <Move value={value} amend={amend} />;
  if (kind === "attack") return <Attack value={value} amend={amend} />;
  if (kind === "retreat") return <Retreat value={value} amend={amend} />;
  if (kind === "advance") return <WhoGoes value={value} />;
  if (kind === "command")
    return <p class="advice">Choose hexes for the courier to ride through.</p>;
  if (kind === "march")
    return (
      <p class="advice">
        Choose {value.hex ? "another" : "its"} destination on the tactical map
        {value.hex ? ", if you wish" : ""}.
      </p>
    );
  return null;
}

const VERBS: Partial<Record<string, string>> = {
  command: "Send the command",
  march: "Give the march order",
  blow: "Blow the bridge",
  bridge: "Build the bridge",
  succeed: "Take over",
  battle: "Give battle",
  end: "End the phase",
};

function verbOf({ kind }: pb.Order): string {
  if (kind.case === "move") return kind.value.enter ? "Transfer" : "March";
  return VERBS[kind.case!] ?? capitalised(kind.case!);
}

/** "Reille: Ligny (2416)": who is ordered, and where. */
function titleOf(game: Game, draft: pb.Order): string {
  const { builder, roster, atlas } = game;
  const offered = [...game.prompt.value.options, ...builder.options.value].find(({ order }) =>
    sameOrder(order!, draft),
  );
  const value = draft.kind.value!;
  const hexes =
    ("hex" in value && [value.hex]) ||
    ("path" in value && value.path.slice(-1)) ||
    (draft.kind.case === "attack" && draft.kind.value.hexes) ||
    [];
  const map = draft.kind.case === "march" ? pb.Map.TACTICAL : game.map.value;
  const where = hexes
    .filter(Boolean)
    .map((hex) => atlas.name(draft.kind.case === "deploy" ? onCampaign(hex) : { map, hex }))
    .join(", ");
  if (draft.kind.case === "attack") return `Attack on ${where}`;
  if (offered && draft.kind.case !== "move") return offered.label;
  const who = "piece" in value ? roster.name(value.piece) : verbOf(draft);
  return where ? `${who} to ${where}` : who;
}

export function Draft({ draft }: { draft: pb.Order }): JSX.Element {
  const game = useGame();
  const { builder } = game;
  const draftAnswer = builder.draftAnswer.value;
  const lacksHex = draft.kind.case === "march" && !draft.kind.value.hex;
  return (
    <section class="draft" aria-label="Order being drafted">
      <h2>{titleOf(game, draft)}</h2>
      {builder.hint.value?.order === draft && <p class="advice">{builder.hint.value.reason}</p>}
      <Details draft={draft} />
      {!builder.nobodyChosen.value && <Outcomes forecast={draftAnswer?.forecast} />}
      {/* What the order comes to stays in sight, with the button that gives it. */}
      <div class="sticky">
        {builder.nobodyChosen.value ? (
          <p class="refusal">Choose at least one piece.</p>
        ) : (
          <>
            {!lacksHex && <Refusals refusals={draftAnswer?.refusals} />}
            <Forecast forecast={draftAnswer?.forecast} />
          </>
        )}
        <div class="buttons">
          <button onClick={() => builder.cancel()}>Cancel</button>
          <button
            class="primary"
            data-control="confirm"
            disabled={lacksHex || !builder.confirmable.value}
            onClick={() => builder.confirm()}
          >
            {verbOf(draft)}
          </button>
        </div>
      </div>
    </section>
  );
}
