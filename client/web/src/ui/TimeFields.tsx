import type { JSX } from "preact";
import { Input } from "./controls";

interface Time {
  phaseSeconds: number;
  bankSeconds: number;
  forfeit: boolean;
}

const MOST_MINUTES = 525_600;

export const minutesInput = {
  type: "number",
  min: 0,
  max: MOST_MINUTES,
  placeholder: "0",
} as const;

/** Reads the fields below from their form. */
export const timeFrom = (field: (name: string) => string): Time => ({
  phaseSeconds: 60 * Number(field("phase")),
  bankSeconds: 60 * Number(field("bank")),
  forfeit: !!field("forfeit"),
});

export function TimeFields(): JSX.Element {
  return (
    <>
      <div class="row">
        <Input label="Minutes a phase" name="phase" {...minutesInput} />
        <Input label="Minutes in reserve" name="bank" {...minutesInput} />
      </div>
      <label class="check">
        <input type="checkbox" name="forfeit" /> A side that runs out of time loses
      </label>
    </>
  );
}
