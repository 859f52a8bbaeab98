import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useGame } from "../game/game";
import type * as pb from "../pb";
import { counted } from "../words";

/** Kept apart from the panel, which goes while the game is played back. */
const critiques = new WeakMap<object, pb.Critique>();

function BetterMoves({ mistake }: { mistake: pb.Critique_Mistake }): JSX.Element {
  return (
    <>
      <p>{mistake.text}</p>
      <ul class="advice">
        {mistake.better.map(({ label }) => (
          <li key={label}>{label}</li>
        ))}
      </ul>
    </>
  );
}

function Mistake({ mistake }: { mistake: pb.Critique_Mistake }): JSX.Element {
  const { playback, session, screen } = useGame();
  const show = async (): Promise<void> => {
    await playback.openAtMistake(session.welcome.peek()!.holder, mistake);
    screen.setScene(mistake.better.flatMap(({ forecast }) => forecast?.path ?? []));
  };
  return (
    <li>
      <BetterMoves mistake={mistake} />
      <button onClick={show}>Show {mistake.turn!.label} as you saw it</button>
    </li>
  );
}

/** Beside the replay that a mistake has opened. */
export function ReviewedMistake(): JSX.Element | null {
  const reviewed = useGame().playback.reviewed.value;
  return (
    reviewed && (
      <section aria-label="The computer’s moves">
        <h3>What the computer would have done</h3>
        <BetterMoves mistake={reviewed.mistake} />
        <p class="advice">They are drawn in green as the phase begins. Step on to see your own.</p>
      </section>
    )
  );
}

/** The few movement phases that cost the player most, and what the computer would have done. */
export function Review(): JSX.Element {
  const game = useGame();
  const [critique, setCritique] = useState(critiques.get(game));
  const [thinking, setThinking] = useState(false);
  const ask = async (): Promise<void> => {
    setThinking(true);
    const { case: kind, value } = await game.session.connection.ask({ case: "review", value: {} });
    setThinking(false);
    if (kind === "error") game.showError(value.text);
    if (kind !== "critique") return;
    critiques.set(game, value);
    setCritique(value);
  };
  if (!critique)
    return (
      <button disabled={thinking} onClick={ask}>
        {thinking ? "Going through your game…" : "Review my game"}
      </button>
    );
  return (
    <section aria-label="Review of your game">
      <h3>What cost you most</h3>
      <p class="advice">
        The computer has judged {counted(critique.phases, "movement phase")} near the enemy, by what
        you knew at the time.
        {critique.phases > 0 && !critique.mistakes.length && " It finds no clear mistake."}
      </p>
      <ol>
        {critique.mistakes.map((mistake) => (
          <Mistake key={mistake.logLength} mistake={mistake} />
        ))}
      </ol>
    </section>
  );
}
