// What must not be missed: a lost connection, a refusal, a pause, a proposal, a warning.
import type { JSX } from "preact";
import { useGame } from "../game/game";
import { PauseAlert } from "../panel/AgreedPause";
import { reseat } from "../panel/Links";
import * as pb from "../pb";
import { linkTo } from "../seats";
import { dateText, listed } from "../words";
import { Dialog, Refused } from "./controls";
import { IconButton } from "./Icon";
import { NoticeFailure } from "./NoticeFailure";

function Proposal(): JSX.Element | null {
  const game = useGame();
  const { proposal } = game.session.table.value;
  if (!proposal) return null;
  const answer = (given: boolean): void =>
    void game.submit({ kind: { case: "consent", value: { proposal: proposal.number, given } } });
  const awaited = listed(proposal.awaited.map((seat) => game.seats.name(seat)));
  const { proposer } = proposal;
  const agreed = game.plays && !!proposer && proposer !== game.holder;
  return (
    <div class="alert">
      <p>
        {proposer ? `${game.seats.name(proposer)} proposes` : "It is proposed"} to go back to{" "}
        {proposal.text}.
      </p>
      {proposal.awaited.includes(game.holder) ? (
        <>
          <button onClick={() => answer(true)}>Agree</button>
          <button onClick={() => answer(false)}>Refuse</button>
        </>
      ) : (
        <>
          <p>Awaiting: {awaited}.</p>
          {game.holder !== pb.Seat.SPECTATOR && (
            <button onClick={() => answer(false)}>
              {agreed ? "Withdraw my consent" : "Withdraw"}
            </button>
          )}
        </>
      )}
    </div>
  );
}

function OpenedElsewhere(): JSX.Element | null {
  const game = useGame();
  const { openedElsewhere } = game;
  const replace = {
    text: "Whoever else has this link is shut out, and so are your other devices. This page goes on with a new one.",
    yes: "Replace my link",
    act: () =>
      void reseat(game, game.holder).then((secret) => secret && location.replace(linkTo(secret))),
  };
  return openedElsewhere.value && !game.over.value ? (
    <div class="alert trouble">
      <p>
        This link was first opened elsewhere, on {dateText(openedElsewhere.value)}. If that was not
        you, and before you give an order,{" "}
        <button class="text" onClick={() => (game.builder.warning.value = replace)}>
          replace it
        </button>
        .
      </p>
      <IconButton icon="close" label="Dismiss" onClick={() => (openedElsewhere.value = 0)} />
    </div>
  ) : null;
}

function Restored(): JSX.Element | null {
  const { restored } = useGame().session;
  return restored.value ? (
    <div class="alert trouble">
      <p>
        The server’s operator has put this game back to a saved copy. The latest things that you saw
        may no longer have happened; the maps and the log show the game as it now stands.
      </p>
      <IconButton icon="close" label="Dismiss" onClick={() => (restored.value = false)} />
    </div>
  ) : null;
}

export function Alerts(): JSX.Element {
  const game = useGame();
  const { connection, outbox } = game.session;
  const error = game.error.value;
  return (
    <div class="alerts" role="alert">
      {connection.state.value === "lost" && (
        <div class="alert trouble">
          <p>
            The connection is lost. Reconnecting…
            {outbox.busy.value &&
              " Your order is kept, and will be given unless the game moves on."}
          </p>
          <button onClick={() => connection.retry()}>Try now</button>
        </div>
      )}
      <Restored />
      {game.side && !game.plays && !game.over.value && (
        <div class="alert">
          <p>The moderator has given your command to an ally.</p>
        </div>
      )}
      <NoticeFailure />
      <PauseAlert />
      <Proposal />
      <OpenedElsewhere />
      {error && (
        <div class="alert trouble error">
          <p>
            <Refused refusal={error} />
          </p>
          <IconButton icon="close" label="Dismiss" onClick={() => (game.error.value = null)} />
        </div>
      )}
    </div>
  );
}

export function Warning(): JSX.Element | null {
  const { builder } = useGame();
  const warning = builder.warning.value;
  const close = (): void => void (builder.warning.value = null);
  const proceed = (): void => {
    close();
    warning!.act();
  };
  return (
    warning && (
      <Dialog title={`${warning.yes}?`} onClose={close}>
        <p>{warning.text}</p>
        <div class="buttons">
          <button onClick={close}>Go back</button>
          <button class="primary" onClick={proceed}>
            {warning.yes}
          </button>
        </div>
      </Dialog>
    )
  );
}
