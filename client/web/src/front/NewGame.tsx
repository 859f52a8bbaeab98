import type { MessageInitShape } from "@bufbuild/protobuf";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { beginGuide, scriptFor } from "../guide/script";
import type { Line } from "../net/line";
import * as pb from "../pb";
import { holdSeat, linkTo, type HeldSeat } from "../seats";
import { Check, CopyLink, Form, Input, Segments, Select, type Choice } from "../ui/controls";
import { TimeFields, timeFrom } from "../ui/TimeFields";
import { SIDES, capitalised, seatName } from "../words";

type Wanted = Omit<MessageInitShape<typeof pb.CreateGameSchema>, "$typeName">;
type Module = pb.Catalogue_ModuleInfo;

interface Terms {
  module: Module;
  scenario: string;
  seat: pb.Seat; // the creator's
  bot: string; // empty: a friend plays the other side
  blind: boolean;
  basicRules: boolean;
  moderated: boolean;
  umpired: boolean;
}

function wanted({
  module,
  scenario,
  seat,
  bot,
  blind,
  basicRules,
  moderated,
  umpired,
}: Terms): Wanted {
  const moderator = moderated || seat === pb.Seat.MODERATOR;
  const fog = blind ? pb.Fog.DOUBLE_BLIND : pb.Fog.STANDARD;
  return {
    module: module.id,
    settings: { scenario, fog, basicRules, umpired: umpired && moderator },
    frenchBot: seat === pb.Seat.COALITION ? bot : "",
    coalitionBot: seat === pb.Seat.FRENCH ? bot : "",
    noModerator: !moderator,
  };
}

function seatIn({ game, secrets }: pb.GameCreated, { module, scenario, seat }: Terms): HeldSeat {
  const links = [secrets!.french, secrets!.coalition, secrets!.moderator, secrets!.spectator].map(
    (secret, i) => ({ secret, name: seatName(pb.Seat.FRENCH + i, module.sides) }),
  );
  const own = links[seat - pb.Seat.FRENCH];
  const title = game!.title || module.scenarios.find(({ id }) => id === scenario)!.title;
  return { ...own, title, invitations: links.filter((link) => link.secret && link !== own) };
}

function Links({ seat }: { seat: HeldSeat }): JSX.Element {
  return (
    <section class="card" aria-labelledby="links">
      <h2 id="links">The game is ready</h2>
      <p>
        Send each person one link. Whoever has a link has that seat, so keep your own to yourself.
      </p>
      {seat.invitations!.map((invitation) => (
        <CopyLink key={invitation.secret} {...invitation} />
      ))}
      <CopyLink name={`${seat.name} (yours)`} secret={seat.secret} />
      <a class="button primary" href={linkTo(seat.secret)}>
        Take your seat
      </a>
    </section>
  );
}

interface Choosing {
  catalogue: pb.Catalogue;
  terms: Terms;
  change(changes: Partial<Terms>): void;
}

function Scenarios({ catalogue, terms, change }: Choosing): JSX.Element {
  const modules = catalogue.modules.map((module): Choice<Module> => [module, module.title]);
  return (
    <>
      {modules.length > 1 && (
        <Select
          label="Module"
          choices={modules}
          value={terms.module}
          onChange={(module) => change({ module, scenario: module.scenarios[0].id })}
        />
      )}
      <fieldset class="scenarios">
        <legend>Scenario</legend>
        {terms.module.scenarios.map(({ id, title, description }) => (
          <label key={id}>
            <input
              type="radio"
              name="scenario"
              value={id}
              checked={id === terms.scenario}
              onChange={() => change({ scenario: id })}
            />
            <b>{title}</b>
            <small>{description}</small>
          </label>
        ))}
      </fieldset>
    </>
  );
}

const usualLevel = ({ botLevels }: pb.Catalogue): string =>
  botLevels[Math.floor(botLevels.length / 2)];

function Players({ catalogue, terms, change }: Choosing): JSX.Element {
  const seats = [...SIDES, pb.Seat.MODERATOR].map((seat): Choice<pb.Seat> => [
    seat,
    seatName(seat, terms.module.sides),
  ]);
  const opponents: Choice<boolean>[] = [
    [false, "A friend"],
    [true, "The computer"],
  ];
  const levels = catalogue.botLevels.map((level): Choice<string> => [level, capitalised(level)]);
  const playing = terms.seat !== pb.Seat.MODERATOR;
  return (
    <div class="row wrap">
      <div class="field">
        <span>Your seat</span>
        <Segments
          label="Your seat"
          choices={seats}
          value={terms.seat}
          onChange={(seat) => change({ seat, bot: seat === pb.Seat.MODERATOR ? "" : terms.bot })}
        />
      </div>
      {playing && levels.length > 0 && (
        <div class="field">
          <span>Opponent</span>
          <Segments
            label="Opponent"
            choices={opponents}
            value={!!terms.bot}
            onChange={(on) => change({ bot: on ? usualLevel(catalogue) : "" })}
          />
        </div>
      )}
      {terms.bot && (
        <Select
          label="Level"
          choices={levels}
          value={terms.bot}
          onChange={(bot) => change({ bot })}
        />
      )}
    </div>
  );
}

function MoreOptions({ terms, change }: Choosing): JSX.Element {
  const moderating = terms.seat === pb.Seat.MODERATOR;
  return (
    <details>
      <summary>Options</summary>
      <Input label="Title" name="title" maxLength={80} />
      <Check checked={terms.basicRules} onChange={(basicRules) => change({ basicRules })}>
        Basic rules only: no supply, weather, engineers or tactical command
      </Check>
      <Check checked={terms.blind} onChange={(blind) => change({ blind })}>
        Double-blind: you see only what is near your own pieces
      </Check>
      {!moderating && (
        <Check checked={terms.moderated} onChange={(moderated) => change({ moderated })}>
          Make a moderator’s link, which shows everything
        </Check>
      )}
      {(moderating || terms.moderated) && (
        <Check checked={terms.umpired} onChange={(umpired) => change({ umpired })}>
          Umpired: the moderator may move pieces and fix dice
        </Check>
      )}
      <TimeFields />
    </details>
  );
}

export function NewGame({ line, catalogue }: { line: Line; catalogue: pb.Catalogue }): JSX.Element {
  const [module] = catalogue.modules;
  const plainest = {
    seat: pb.Seat.FRENCH,
    bot: "",
    blind: false,
    basicRules: false,
    moderated: false,
    umpired: false,
  };
  const [terms, setTerms] = useState<Terms>({
    ...plainest,
    module,
    scenario: module.scenarios[0].id,
  });
  const [key, setKey] = useState("");
  const [state, setState] = useState<{ busy?: boolean; error?: string; seat?: HeldSeat }>({});
  const script = scriptFor(terms.module.id);

  const create = async (chosen: Terms, more: Wanted, guided = false): Promise<void> => {
    setState({ busy: true });
    const response = await line.ask({
      case: "createGame",
      value: { ...wanted(chosen), ...more, key },
    });
    if (response.case !== "gameCreated")
      return setState({ error: (response.value as pb.Error).text });
    const seat = seatIn(response.value, chosen);
    holdSeat(seat);
    if (guided) beginGuide(seat.secret);
    if (chosen.bot && !chosen.moderated) location.hash = seat.secret;
    else setState({ seat });
  };
  const start = (field: (name: string) => string): void => {
    void create(terms, { title: field("title"), time: timeFrom(field) });
  };
  const learn = (): void => {
    const { scenario, title } = script!;
    void create(
      { ...plainest, module: terms.module, scenario, bot: usualLevel(catalogue), basicRules: true },
      { title },
      true,
    );
  };

  if (state.seat) return <Links seat={state.seat} />;
  const choosing = {
    catalogue,
    terms,
    change: (changes: Partial<Terms>) => setTerms({ ...terms, ...changes }),
  };
  return (
    <section class="card" aria-labelledby="new-game">
      <div class="row wrap">
        <h2 id="new-game">A new game</h2>
        {script && catalogue.botLevels.length > 0 && (
          <button disabled={state.busy} onClick={learn}>
            New here? Play a guided first turn
          </button>
        )}
      </div>
      <Form class="stack-up" onSubmit={start}>
        <Scenarios {...choosing} />
        <Players {...choosing} />
        <MoreOptions {...choosing} />
        {catalogue.needsKey && (
          <Input
            label="This server’s key for new games"
            type="password"
            required
            value={key}
            onInput={(event) => setKey(event.currentTarget.value)}
          />
        )}
        <div role="alert">{state.error && <p class="refusal">{state.error}</p>}</div>
        <div class="buttons">
          <button class="primary" disabled={state.busy}>
            Start the game
          </button>
        </div>
      </Form>
    </section>
  );
}
