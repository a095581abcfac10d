import { useTable } from "../game/context";

/** A side's colour and letter. */
export function SideBadge({ side }: { side: string | null | undefined }) {
  const style = useTable().board.sides.find(({ name }) => name === side);
  if (!style) return null;
  return (
    <span
      class="side-badge"
      aria-hidden="true"
      style={{ "--side": style.colour }}
      data-letter={style.letter}
      title={style.name}
    />
  );
}
