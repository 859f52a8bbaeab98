import { create } from "@bufbuild/protobuf";
import { batch } from "@preact/signals";
import * as pb from "../pb";
import type { Response } from "./line";
import { Session } from "./session";

/** The address at which anyone can watch one of a module's replays. */
export const watchLink = (module: string, replay: string): string =>
  `/?${new URLSearchParams({ watch: replay, module })}`;

/** A session without a seat, whose game is one of a module's replays. */
export class Screening extends Session {
  private readonly showings = new Map<pb.Seat, Promise<Response>>();

  constructor(private readonly wanted: { module: string; replay: string }) {
    super("");
    void this.recording(pb.Seat.MODERATOR).then((response) => {
      if (response.case === "showing") batch(() => this.begin(response.value));
      else this.line.dismissal.value = response.value as pb.Error;
    });
  }

  override recording(seat: pb.Seat): Promise<Response> {
    if (!this.showings.has(seat))
      this.showings.set(seat, this.line.ask({ case: "watch", value: { ...this.wanted, seat } }));
    return this.showings.get(seat)!;
  }

  protected override receive(): void {}

  private begin({ game, module, steps }: pb.Showing): void {
    const [seat, holder] = [pb.Seat.MODERATOR, pb.Seat.SPECTATOR];
    this.view.value = steps!.start!;
    this.welcome.value = create(pb.WelcomeSchema, { game, module, seat, holder });
  }
}
