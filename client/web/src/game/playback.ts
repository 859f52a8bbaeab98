import { batch, signal } from "@preact/signals";
import type { Session } from "../net/session";
import type * as pb from "../pb";
import { frameMs, framesOf, opensCaption, type Frame } from "./reel";

export interface Reel {
  seat: pb.Seat;
  frames: Frame[];
  log: pb.LogEntry[];
  /** It shows what was missed, and gives way to the game when it ends. */
  catchingUp: boolean;
}

const LONGEST_CATCH_UP_MS = 20_000;

/** The game step by step, as the server says that one seat saw it. */
export class Playback {
  readonly reel = signal<Reel | null>(null);
  readonly at = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  private haste = 1; // of catching up
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Session,
    private readonly complain: (text: string) => void,
  ) {}

  async open(seat: pb.Seat, at = 0): Promise<void> {
    const left = this.reel.peek()?.frames[this.at.peek()];
    const reel = await this.fetch(seat, 0);
    if (!reel) return;
    const same = reel.frames.findIndex(
      ({ view, caption }) =>
        view.status?.turn?.index === left?.view.status?.turn?.index &&
        caption?.text === left?.caption?.text,
    );
    const playing = this.playing.peek();
    this.load({ ...reel, catchingUp: false }, same < 0 ? at : same);
    if (playing) this.play();
  }

  async catchUp(seat: pb.Seat, fromLog: number): Promise<void> {
    const reel = await this.fetch(seat, fromLog);
    if (!reel || reel.frames.length < 2) return;
    this.load({ ...reel, catchingUp: true }, 0);
    const whole = reel.frames.reduce((sum, _, at) => sum + frameMs(reel.frames, at), 0);
    this.haste = Math.max(1, whole / LONGEST_CATCH_UP_MS);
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

  /** To the next caption or the one before; without narration, to the end or the start. */
  skip(way: 1 | -1): void {
    const { frames } = this.reel.peek()!;
    const playing = this.playing.peek();
    let at = this.at.peek() + way;
    while (frames[at] && !opensCaption(frames, at)) at += way;
    this.seek(at);
    if (playing) this.play();
  }

  toggle(): void {
    const frames = this.reel.peek()?.frames;
    if (!frames || this.playing.peek()) return this.pause();
    if (this.at.peek() + 1 === frames.length) this.seek(0);
    this.play();
  }

  setSpeed(speed: number): void {
    this.speed.value = speed;
    if (this.playing.peek()) this.play();
  }

  play(): void {
    clearTimeout(this.timer);
    const { frames, catchingUp } = this.reel.peek()!;
    this.playing.value = true;
    this.timer = setTimeout(
      () => {
        if (this.at.peek() + 1 >= frames.length) return catchingUp ? this.close() : this.pause();
        this.at.value++;
        this.play();
      },
      frameMs(frames, this.at.peek()) / (catchingUp ? this.haste : this.speed.peek()),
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
    const response = await this.session.recording(seat, fromLog);
    if (response.case === "showing")
      return { seat, ...framesOf(response.value.steps!, [], response.value.captions) };
    if (response.case === "steps")
      return { seat, ...framesOf(response.value, this.session.log.peek()) };
    this.complain((response.value as pb.Error).text);
    return null;
  }
}
