import { create } from "@bufbuild/protobuf";
import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Atlas } from "../board/atlas";
import type { Submission } from "../net/outbox";
import type { Session } from "../net/session";
import * as pb from "../pb";
import { SIDES, seatName } from "../words";
import { Playback } from "./playback";
import { Roster } from "./roster";
import { Screen } from "./screen";
import { Staff } from "./staff";

/** Everything that the page of one game is drawn from. */
export class Game {
  readonly module: pb.Module;
  readonly info: pb.GameInfo;
  /** The seat of the link that opened the page. */
  readonly holder: pb.Seat;
  readonly atlas: Atlas;
  readonly roster: Roster;
  readonly screen: Screen;
  readonly playback: Playback;
  readonly staff: Staff;
  /** The last thing that was turned down. */
  readonly complaint = signal<Pick<pb.Refusal, "reason" | "rule"> | null>(null);

  readonly frame = computed(() => this.playback.reel.value?.frames[this.playback.at.value]);
  /** The view and the log on show: a replay's, or else the present. */
  readonly view = computed(() => this.frame.value?.view ?? this.session.view.value);
  readonly log = computed(
    () => this.playback.reel.value?.log.slice(0, this.frame.value!.lines) ?? this.session.log.value,
  );
  /** Whose eyes the page looks through. */
  readonly seat = computed(
    () => this.playback.reel.value?.seat ?? this.session.welcome.value!.seat,
  );
  readonly status = computed(() => this.view.value.status ?? create(pb.StatusSchema));
  readonly over = computed(() => this.session.view.value.status?.phase === pb.Phase.OVER);
  /** What the player may do now; nothing in a replay, or for one who only watches. */
  readonly prompt = computed(
    () => (this.plays && !this.frame.value && this.view.value.prompt) || create(pb.PromptSchema),
  );
  /** The map where the action is. */
  readonly map = computed<pb.Map>(
    () => this.view.value.battle?.location?.map || this.status.value.turn?.map || pb.Map.CAMPAIGN,
  );
  readonly umpiring = computed(
    () =>
      this.seat.value === pb.Seat.MODERATOR &&
      this.holder === pb.Seat.MODERATOR &&
      !!this.info.settings?.umpired &&
      !this.frame.value &&
      !this.over.value,
  );

  constructor(readonly session: Session) {
    const welcome = session.welcome.peek()!;
    this.module = welcome.module!;
    this.info = welcome.game!;
    this.holder = welcome.holder;
    this.atlas = new Atlas(this.module);
    this.roster = new Roster(this.module);
    this.playback = new Playback(session, (reason) => this.complain(reason));
    this.screen = new Screen(`${this.info.id}:${this.holder}`, this.map.peek());
    this.staff = new Staff(this);
    for (const reply of session.outbox.leftOver) void this.heed(reply);
  }

  get plays(): boolean {
    return SIDES.includes(this.holder);
  }

  /** It is one of a module's replays, and nobody's game. */
  get scripted(): boolean {
    return !this.session.secret;
  }

  get scenario(): pb.Scenario | undefined {
    return this.module.scenarios.find(({ id }) => id === this.info.settings?.scenario);
  }

  get title(): string {
    return this.info.title || this.scenario?.title || this.module.title;
  }

  /** Whether one of the advanced rules is in use, so that its controls are worth showing. */
  uses(rule: Exclude<keyof pb.Rules_Advanced, `$${string}`>): boolean {
    return !this.info.settings?.basicRules && !!this.module.rules?.advanced?.[rule];
  }

  seatName(seat: pb.Seat): string {
    return seatName(seat, this.module.sides);
  }

  complain(reason: string, rule = ""): void {
    this.complaint.value = { reason, rule };
  }

  submit(submission: Submission): Promise<pb.Reply> {
    this.complaint.value = null;
    return this.heed(this.session.outbox.submit(submission));
  }

  private async heed(awaited: Promise<pb.Reply>): Promise<pb.Reply> {
    const reply = await awaited;
    if (reply.refusal) this.complaint.value = reply.refusal;
    return reply;
  }
}

export const GameContext = createContext<Game>(undefined as never);

export const useGame = (): Game => useContext(GameContext);
