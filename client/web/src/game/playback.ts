import { batch, signal } from "@preact/signals";
import type { Session } from "../net/session";
import type * as pb from "../pb";
import { frameMs, framesOf, opensCaption, sameMoment, type Frame } from "./frames";

export interface Recording {
  seat: pb.Seat;
  frames: Frame[];
  log: pb.LogEntry[];
  /** It shows what the player missed, and closes itself at its end. */
  catchingUp: boolean;
}

const LONGEST_CATCH_UP_MS = 20_000;

/** The game step by step, as the server says that one seat saw it. */
export class Playback {
  readonly recording = signal<Recording | null>(null);
  readonly at = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The mistake that was last opened, and the step that it is about. */
  readonly reviewed = signal<{ mistake: pb.Critique_Mistake; frame: Frame } | null>(null);
  private catchUpSpeed = 1;
  /** Where the viewer last stopped. Switching seats to and fro always starts from there, so it loses nothing. */
  private switchedFrom?: { recording: Recording; at: number };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Session,
    private readonly showError: (text: string) => void,
  ) {}

  async open(seat: pb.Seat, at = 0): Promise<void> {
    const recording = await this.fetch(seat, 0);
    if (recording) this.load({ ...recording, catchingUp: false }, at);
  }

  /** Opens as the phase began that a review finds fault with. */
  async openAtMistake(seat: pb.Seat, mistake: pb.Critique_Mistake): Promise<void> {
    await this.open(seat);
    const recording = this.recording.peek();
    if (!recording) return;
    this.seek(recording.frames.findIndex((frame) => frame.lines >= mistake.logLength));
    this.reviewed.value = { mistake, frame: recording.frames[this.at.peek()] };
  }

  /** Shows the same moment as another seat saw it. */
  async switchTo(seat: pb.Seat): Promise<void> {
    const recording = await this.fetch(seat, 0);
    const shown = this.recording.peek();
    if (!recording || !shown) return;
    const from = this.switchedFrom ?? { recording: shown, at: this.at.peek() };
    const playing = this.playing.peek();
    const at =
      from.recording.seat === seat ? from.at : sameMoment(from.recording, from.at, recording);
    this.load({ ...recording, catchingUp: false }, at);
    if (playing) this.play();
    else this.switchedFrom = from;
  }

  async catchUp(seat: pb.Seat, fromLog: number): Promise<void> {
    const recording = await this.fetch(seat, fromLog);
    if (!recording || recording.frames.length < 2) return;
    this.load({ ...recording, catchingUp: true }, 0);
    const whole = recording.frames.reduce((sum, _, at) => sum + frameMs(recording.frames, at), 0);
    this.catchUpSpeed = Math.max(1, whole / LONGEST_CATCH_UP_MS);
    this.play();
  }

  close(): void {
    this.pause();
    this.recording.value = this.reviewed.value = null;
  }

  seek(frame: number): void {
    this.switchedFrom = undefined;
    this.pause();
    this.at.value = Math.max(0, Math.min(frame, (this.recording.peek()?.frames.length ?? 1) - 1));
  }

  /** To the next caption or the one before; without narration, to the end or the start. */
  skip(way: 1 | -1): void {
    const { frames } = this.recording.peek()!;
    const playing = this.playing.peek();
    let at = this.at.peek() + way;
    while (frames[at] && !opensCaption(frames, at)) at += way;
    this.seek(at);
    if (playing) this.play();
  }

  toggle(): void {
    const frames = this.recording.peek()?.frames;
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
    const { frames, catchingUp } = this.recording.peek()!;
    this.playing.value = true;
    this.switchedFrom = undefined;
    this.timer = setTimeout(
      () => {
        if (this.at.peek() + 1 >= frames.length) return catchingUp ? this.close() : this.pause();
        this.at.value++;
        this.play();
      },
      frameMs(frames, this.at.peek()) / (catchingUp ? this.catchUpSpeed : this.speed.peek()),
    );
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  private load(recording: Recording, at: number): void {
    batch(() => {
      this.recording.value = recording;
      this.seek(at);
    });
  }

  private async fetch(
    seat: pb.Seat,
    fromLog: number,
  ): Promise<Omit<Recording, "catchingUp"> | null> {
    const response = await this.session.fetchReplay(seat, fromLog);
    if (response.case === "showing")
      return { seat, ...framesOf(response.value.steps!, [], response.value.captions) };
    if (response.case === "steps")
      return { seat, ...framesOf(response.value, this.session.log.peek()) };
    this.showError((response.value as pb.Error).text);
    return null;
  }
}
