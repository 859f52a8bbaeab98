import { create } from "@bufbuild/protobuf";
import { batch, signal } from "@preact/signals";
import { recall, remember } from "../memory";
import * as pb from "../pb";
import { Line, type Response } from "./line";
import { Outbox } from "./outbox";
import { changedView } from "./view_change";

/** One seat's game as the server last told it. */
export class Session {
  readonly line: Line;
  readonly outbox: Outbox;
  /** The latest, with the module in it. */
  readonly welcome = signal<pb.Welcome | null>(null);
  readonly view = signal(create(pb.ViewSchema));
  readonly log = signal<pb.LogEntry[]>([]);
  readonly table = signal(create(pb.TableSchema));
  /** The seat that the moderator has chosen to look as, which a new connection must be told. */
  private lookingAs: pb.Seat;
  private inStep = false;

  constructor(readonly secret: string) {
    this.lookingAs = recall("tab", `look:${secret}`, pb.Seat.UNSPECIFIED);
    this.line = new Line(
      () => ({
        secret,
        logSeen: this.lookingAs ? 0 : this.log.peek().length,
        withoutModule: !!this.welcome.peek(),
      }),
      (message) => batch(() => this.receive(message)),
    );
    this.outbox = new Outbox(this.line, `outbox:${secret}`, () => this.log.peek().length);
  }

  lookAs(seat: pb.Seat): void {
    remember("tab", `look:${this.secret}`, (this.lookingAs = seat));
    void this.line.ask({ case: "lookAs", value: { seat } });
  }

  /** The game step by step, as that seat saw it. */
  recording(seat: pb.Seat, fromLog: number): Promise<Response> {
    return this.line.ask({ case: "replay", value: { seat, fromLog } });
  }

  protected receive({ case: kind, value }: Response): void {
    if (kind === "welcome") this.greet(value);
    if (kind === "table") this.table.value = value;
    if (kind === "update" && this.inStep) {
      this.view.value = changedView(this.view.peek(), value.change);
      this.extendLog(value);
    }
  }

  private module?: pb.Module;

  private greet(welcome: pb.Welcome): void {
    this.module = welcome.module ??= this.module;
    this.inStep = !this.lookingAs || welcome.seat === this.lookingAs;
    if (!this.inStep) return this.lookAs(this.lookingAs);
    this.view.value = welcome.view!;
    this.table.value = welcome.table!;
    this.extendLog(welcome);
    this.welcome.value = welcome;
  }

  private extendLog({ log, logLength }: pb.Update | pb.Welcome): void {
    this.log.value = [...this.log.peek().slice(0, logLength - log.length), ...log];
  }
}
