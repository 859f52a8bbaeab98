// What the page does by itself as the game goes on.
import { computed, effect, untracked } from "@preact/signals";
import { onTactical } from "../board/atlas";
import { recall, remember } from "../memory";
import * as pb from "../pb";
import type { Game } from "./game";
import { pieceIn, whereabouts } from "./roster";

const isMyTurn = (game: Game): boolean =>
  game.plays && game.session.view.value.status?.toAct === game.holder;

/** The narration says where to look. */
const directed = (game: Game): boolean => !!game.frame.peek()?.caption?.scene.length;

/** Calls back whenever a value changes, but not for the one it has now. */
function onChange<T>(read: () => T, changed: (value: T) => void): void {
  const value = computed(read);
  let first = true;
  value.subscribe((now) => (first ? (first = false) : changed(now)));
}

function announceTurns(game: Game): void {
  effect(() => {
    const heading = game.over.value ? "Game over · " : isMyTurn(game) ? "● Your turn · " : "";
    document.title = `${heading}${game.title} · Sambre`;
  });
  onChange(
    () => isMyTurn(game),
    (mine) => {
      const allowed = "Notification" in window && Notification.permission === "granted";
      if (!mine || !allowed || document.hasFocus()) return;
      const body = game.session.view.peek().prompt?.text;
      try {
        const notice = new Notification(`Your turn: ${game.title}`, { body, tag: game.info.id });
        notice.onclick = () => window.focus();
      } catch {
        // Phones allow notifications only from a service worker; the title still says it.
      }
    },
  );
}

/** Plays out what happened on the maps while the page was closed or hidden. */
function catchUpOnReturn(game: Game): void {
  const key = `seen:${game.screen.key}`;
  const { log, welcome } = game.session;
  const watching = (): boolean => !document.hidden && welcome.value!.seat === game.holder;
  const catchUp = (): void => {
    if (!watching()) return;
    const seen = recall("browser", key, Infinity);
    const missed = log.peek().slice(seen);
    remember("browser", key, log.peek().length);
    if (missed.some(({ seat, path }) => seat !== game.holder && path.length) && !game.frame.peek())
      void game.playback.catchUp(game.holder, seen);
  };
  catchUp();
  document.addEventListener("visibilitychange", catchUp);
  // A device that has slept is shown again before it has reconnected and heard the news.
  let greeting = welcome.peek();
  onChange(
    () => ({ latest: welcome.value, lines: log.value.length }),
    ({ latest, lines }) => {
      if (latest !== greeting && game.plays) catchUp();
      else if (watching()) remember("browser", key, lines);
      greeting = latest;
    },
  );
}

function resumeReplay({ playback, screen }: Game): void {
  const key = `replay:${screen.key}`;
  const [seat, at] = recall<number[]>("tab", key, []);
  if (seat) void playback.open(seat, at);
  onChange(
    () => {
      const reel = playback.reel.value;
      return reel && !reel.catchingUp ? [reel.seat, playback.at.value] : null;
    },
    (place) => remember("tab", key, place),
  );
}

/** Turns the maps to where the action is, and drops what was being ordered for a moment now past. */
function followTheAction(game: Game): void {
  const { screen, staff } = game;
  onChange(
    () => {
      const { turn, phase, phasing } = game.status.value;
      const { decision, text } = game.prompt.value;
      const owed = decision > pb.Decision.ATTACK ? text : "";
      return [turn?.index, phase, phasing, decision, owed, game.seat.value].join();
    },
    () => {
      staff.clear();
      if (!directed(game)) screen.turnTo(game.map.peek());
      const view = game.view.peek();
      const { decision, pieces } = game.prompt.peek();
      if (decision === pb.Decision.WAIT) return;
      screen.tab.value = "orders";
      const spots = pieces.flatMap((id) => whereabouts(view, pieceIn(view, id)) ?? []);
      if (decision >= pb.Decision.REACT)
        screen.reveal(view.battle?.location ? [view.battle.location] : spots.slice(0, 1));
    },
  );
  onChange(
    () => staff.verdict.value?.forecast?.edge,
    (edge) => edge && screen.shows(pb.Map.TACTICAL) && screen.reveal([onTactical(edge)]),
  );
  effect(() => {
    const path = game.frame.value?.news.flatMap((entry) => entry.path) ?? [];
    untracked(() => directed(game) || screen.reveal(path));
  });
}

function present(game: Game): void {
  const { playback, screen } = game;
  onChange(
    () => game.frame.value?.caption,
    (caption) => screen.setScene(caption?.scene ?? []),
  );
  void playback.open(pb.Seat.MODERATOR).then(() => playback.play());
}

export function attend(game: Game): void {
  announceTurns(game);
  followTheAction(game);
  if (game.scripted) return present(game);
  resumeReplay(game);
  catchUpOnReturn(game);
}
