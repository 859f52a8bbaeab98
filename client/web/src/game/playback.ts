import { batch, signal } from "@preact/signals";
import type { Session } from "../net/session";
import { changedView } from "../net/view_change";
import * as pb from "../pb";

export interface Frame {
  view: pb.View;
  lines: number; // of the log, by now
  news: pb.LogEntry[];
}

export interface Reel {
  seat: pb.Seat;
  frames: Frame[];
  log: pb.LogEntry[];
  /** It shows what was missed, and gives way to the game when it ends. */
  catchingUp: boolean;
}

const FRAME_MS = 900;
const QUIET_FRAME_MS = 250;
const LONGEST_CATCH_UP_MS = 20_000;

/** `earlier` is the log up to the line that the steps were asked from. */
export function framesOf(steps: pb.Steps, earlier: pb.LogEntry[]): Pick<Reel, "frames" | "log"> {
  const log = [...earlier.slice(0, steps.logLength - steps.log.length), ...steps.log];
  const frames: Frame[] = [{ view: steps.start!, lines: log.length, news: [] }];
  for (const step of steps.steps) {
    log.push(...step.log);
    const view = changedView(frames.at(-1)!.view, step.change);
    frames.push({ view, lines: log.length, news: step.log });
  }
  return { frames, log };
}

/** The game step by step, as the server says that one seat saw it. */
export class Playback {
  readonly reel = signal<Reel | null>(null);
  readonly at = signal(0);
  readonly playing = signal(false);
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Session,
    private readonly complain: (text: string) => void,
  ) {}

  async open(seat: pb.Seat, at = 0): Promise<void> {
    const turn = this.reel.peek()?.frames[this.at.peek()].view.status?.turn?.index;
    const reel = await this.fetch(seat, 0);
    if (!reel) return;
    const sameTurn = reel.frames.findIndex(({ view }) => view.status?.turn?.index === turn);
    this.load({ ...reel, catchingUp: false }, sameTurn < 0 ? at : sameTurn);
  }

  async catchUp(seat: pb.Seat, fromLog: number): Promise<void> {
    const reel = await this.fetch(seat, fromLog);
    if (!reel || reel.frames.length < 2) return;
    this.load({ ...reel, catchingUp: true }, 0);
    this.play();
  }

  close(): void {
    this.pause();
    this.reel.value = null;
  }

  seek(frame: number): void {
    this.pause();
    this.at.value = Math.max(0, Math.min(frame, (this.reel.peek()?.frames.length ?? 1) - 1));
  }

  play(): void {
    const { frames, catchingUp } = this.reel.peek()!;
    const shown = frames[this.at.peek()].news.some((entry) => entry.path.length);
    const haste = catchingUp ? Math.min(1, LONGEST_CATCH_UP_MS / FRAME_MS / frames.length) : 1;
    this.playing.value = true;
    this.timer = setTimeout(
      () => {
        if (this.at.peek() + 1 >= frames.length) return catchingUp ? this.close() : this.pause();
        this.at.value++;
        this.play();
      },
      (shown ? FRAME_MS : QUIET_FRAME_MS) * haste,
    );
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  private load(reel: Reel, at: number): void {
    batch(() => {
      this.reel.value = reel;
      this.seek(at);
    });
  }

  private async fetch(seat: pb.Seat, fromLog: number): Promise<Omit<Reel, "catchingUp"> | null> {
    const response = await this.session.line.ask({ case: "replay", value: { seat, fromLog } });
    if (response.case === "steps")
      return { seat, ...framesOf(response.value, this.session.log.peek()) };
    this.complain((response.value as pb.Error).text);
    return null;
  }
}
