import { useTable } from "../game/context";

/** Where the pips of each face sit on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function Die({ face }: { face: number }) {
  const pips = PIPS[face - 1];
  return (
    <svg class="die" viewBox="0 0 24 24" role="img" aria-label={`Die: ${face}`}>
      <rect x="1" y="1" width="22" height="22" rx="4.5" />
      {pips?.map((pip) => (
        <circle key={pip} cx={6.5 + (pip % 3) * 5.5} cy={6.5 + Math.floor(pip / 3) * 5.5} r="2.2" />
      ))}
      {!pips && (
        <text x="12" y="17.5">
          {face}
        </text>
      )}
    </svg>
  );
}

/** A die of more than six sides, which has numerals. */
function Polyhedron({ face }: { face: number }) {
  return (
    <svg class="die" viewBox="0 0 24 24" role="img" aria-label={`Die: ${face}`}>
      <path d="M12 .5L23 8V16L12 23.5L1 16V8Z" />
      <text x="12" y="17">
        {face}
      </text>
    </svg>
  );
}

export function DieFace({ face, sides }: { face: number; sides: number }) {
  return sides > PIPS.length ? <Polyhedron face={face} /> : <Die face={face} />;
}

export function Dice({ faces }: { faces: readonly number[] | undefined }) {
  const sides = useTable().board.die ?? PIPS.length;
  if (!faces?.length) return null;
  return (
    <span class="dice">
      {faces.map((face, index) => (
        <DieFace key={index} face={face} sides={sides} />
      ))}
    </span>
  );
}
