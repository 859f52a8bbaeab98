import type { JSX } from "preact";
import { useGame } from "../game/game";
import { isHostile, isTransfer, kindOf } from "../game/orders";
import type * as pb from "../pb";
import { gist } from "./Forecast";

const LEADING = ["command", "initiative"];

/** An order that the server offers. Pointing at it shows it on the map. */
export function OptionButton({
  option,
  leading,
}: {
  option: pb.Option;
  leading?: boolean;
}): JSX.Element {
  const { staff } = useGame();
  const kind = kindOf(option)!;
  const show = (): void => void (staff.preview.value = option);
  const hide = (): void => void (staff.preview.value = null);
  const choose = (): void => {
    if (isHostile(option) || isTransfer(option)) staff.propose(option.order!);
    else void staff.give(option.order!);
  };
  return (
    <button
      class={`option ${leading ? "primary" : ""}`}
      data-control={kind}
      onClick={choose}
      onPointerEnter={show}
      onFocus={show}
      onPointerLeave={hide}
      onBlur={hide}
    >
      {option.label}
      {option.forecast && <small>{gist(option.forecast)}</small>}
    </button>
  );
}

export function Options({ options }: { options: pb.Option[] }): JSX.Element {
  const canMove = useGame().staff.reach.value.size > 0;
  const leading = !canMove && options.find((option) => LEADING.includes(kindOf(option)!));
  return (
    <div class="options">
      {options.map((option, i) => (
        <OptionButton key={`${i} ${option.label}`} option={option} leading={option === leading} />
      ))}
    </div>
  );
}
