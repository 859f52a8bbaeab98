import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { STANCES } from "../game/formation";
import { useGame } from "../game/game";
import { order } from "../game/orders";
import * as pb from "../pb";
import { Check, Form, RuleLink, Segments, Select, type Choice } from "../ui/controls";
import { counted } from "../words";

const LONGEST_LETTER = 500;

function EnclosedOrder(): JSX.Element {
  const { letter, atlas } = useGame();
  const { place, stance } = letter.contents.value;
  const choosing = letter.choosingPlace.value;
  useEffect(() => () => void (letter.choosingPlace.value = false), []);
  // On a phone the stance would be out of sight, behind the button that sends the letter.
  const chosen = useRef<HTMLParagraphElement>(null);
  useEffect(() => chosen.current?.scrollIntoView({ block: "center" }), [place, choosing]);
  const enclose = (on: boolean): void => {
    letter.change({ place: null });
    letter.choosingPlace.value = on;
  };
  return (
    <>
      <Check checked={choosing || !!place} onChange={enclose}>
        Enclose an order
      </Check>
      {choosing && (
        <p class="advice" role="status">
          <b>Choose the place on either map.</b>
        </p>
      )}
      {place && !choosing && (
        <>
          <Segments
            label="Stance"
            choices={STANCES}
            value={stance}
            onChange={(to) => letter.change({ stance: to })}
          />
          <p ref={chosen}>
            {atlas.nameWithMap(place)}{" "}
            <button type="button" class="text" onClick={() => (letter.choosingPlace.value = true)}>
              Choose another place
            </button>
          </p>
        </>
      )}
    </>
  );
}

export function WriteLetter({ command }: { command: pb.Command }): JSX.Element {
  const game = useGame();
  const { letter, roster, seats } = game;
  const [sending, setSending] = useState(false);
  const { text, picture, place, stance, ...chosen } = letter.contents.value;
  const moderating = game.holder === pb.Seat.MODERATOR;
  const choiceOf = ({ leader }: pb.Command_Ally): Choice<string> => [leader, roster.name(leader)];
  const allies = command.allies.filter(({ leader }) => leader);
  const reader = allies.find(({ leader }) => leader === chosen.reader) ?? allies[0];
  const writers = allies.filter(
    ({ seat }) => moderating && seats.alliesOf(reader.seat).includes(seat),
  );
  const writer = writers.find(({ leader }) => leader === chosen.writer)?.leader ?? "";
  const signed = !moderating || !!writer;
  const send = async (): Promise<void> => {
    const value = {
      ...{ reader: reader.leader, writer, text: text.trim(), picture: picture && signed },
      ...(place && { place, stance }),
    };
    setSending(true);
    const { accepted } = await game.submit({
      kind: { case: "order", value: order({ case: "write", value }) },
    });
    setSending(false);
    if (accepted) letter.clear();
  };
  if (!reader) return <p class="advice">There is nobody to write to.</p>;
  const { chairs } = game.session.table.value;
  const toComputer = chairs.some(({ seat, bot }) => seat === reader.seat && bot);
  return (
    <Form class="stack-up writing" onSubmit={send}>
      <div class="row">
        <Select
          label="Write to"
          choices={allies.map(choiceOf)}
          value={reader.leader}
          onChange={(to) => letter.change({ reader: to })}
        />
        {moderating && (
          <Select
            label="In the name of"
            choices={[["", "The moderator"], ...writers.map(choiceOf)]}
            value={writer}
            onChange={(from) => letter.change({ writer: from })}
          />
        )}
      </div>
      <textarea
        aria-label="The letter"
        rows={3}
        maxLength={LONGEST_LETTER}
        placeholder={`Up to ${LONGEST_LETTER} characters`}
        value={text}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        onInput={({ currentTarget }) =>
          letter.change({ text: currentTarget.value.replace(/[\t\n]/g, " ") })
        }
      />
      <EnclosedOrder />
      {toComputer && !place && (
        <p class="advice">
          The computer plays {roster.name(reader.leader)}. It does not read words, and obeys only an
          enclosed order.
        </p>
      )}
      {signed && game.byCourier && (
        <Check checked={picture} onChange={(on) => letter.change({ picture: on })}>
          Enclose {moderating ? "his" : "my"} picture of the situation
        </Check>
      )}
      <div class="row sticky">
        <button class="primary" disabled={sending || letter.choosingPlace.value}>
          Send the letter
        </button>
        {!moderating && (
          <small>
            {counted(command.lettersLeft, "letter")} left in this turn <RuleLink rule="14.6" />
          </small>
        )}
      </div>
    </Form>
  );
}
