import type { JSX } from "preact";
import { useGame } from "../game/game";
import * as pb from "../pb";
import { Select } from "./controls";
import { IconButton } from "./Icon";
import { Moment, seatChoices } from "./PromptBar";

function Transport({ last }: { last: number }): JSX.Element {
  const { playback } = useGame();
  const at = playback.at.value;
  const playing = playback.playing.value;
  return (
    <div class="transport">
      <IconButton icon="first" label="First step" disabled={!at} onClick={() => playback.seek(0)} />
      <IconButton
        icon="back"
        label="Step back"
        disabled={!at}
        onClick={() => playback.seek(at - 1)}
      />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={() => (playing ? playback.pause() : playback.play())}
      />
      <IconButton
        icon="forward"
        label="Step forward"
        disabled={at === last}
        onClick={() => playback.seek(at + 1)}
      />
      <IconButton
        icon="last"
        label="Last step"
        disabled={at === last}
        onClick={() => playback.seek(last)}
      />
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={last}
        value={at}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="count">
        {at} / {last}
      </span>
    </div>
  );
}

export function ReplayBar(): JSX.Element | null {
  const game = useGame();
  const { playback } = game;
  const reel = playback.reel.value;
  if (!reel) return null;
  const anySeat = game.over.value || game.holder === pb.Seat.MODERATOR;
  return (
    <section class="prompt replay" aria-label="Replay">
      <Moment />
      {reel.catchingUp ? (
        <p role="status">
          <b>While you were away.</b> {game.frame.value?.news.at(-1)?.text}
        </p>
      ) : (
        <Transport last={reel.frames.length - 1} />
      )}
      {anySeat && !reel.catchingUp && (
        <Select
          label="As seen by"
          choices={seatChoices(game)}
          value={reel.seat}
          onChange={(seat) => playback.open(seat)}
        />
      )}
      <button class="primary" onClick={() => playback.close()}>
        {reel.catchingUp ? "Skip" : "Back to the game"}
      </button>
    </section>
  );
}
