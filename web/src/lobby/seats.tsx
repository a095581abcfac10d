/** Who sits where, and what a game may be called. */
import type { Player, SideStyle, Summary } from "../api/types";
import { inkOn } from "../map/faces";
import { levelWords } from "../parts/result";

export const LONGEST_NAME = 80;
export const HUMAN = "human";
/** In place of a side's index: people take every seat. */
export const HOT_SEAT = -1;
/** Likewise: computers take every seat. */
export const WATCH = -2;

const OPPONENTS: Record<string, string> = {
  [HUMAN]: "A friend, by link",
  gentle: "Gentle: has a beginner's lapses",
  staff: "Normal: the staff, quick and sound",
  general: "Strong: the general, who looks ahead",
  random: "Random: plays any legal move",
};

interface OpponentProps {
  label?: string;
  among: readonly string[];
  value: string;
  disabled?: boolean;
  onChange(player: string): void;
}

export function Opponent({ label = "Opponent", among, value, disabled, onChange }: OpponentProps) {
  return (
    <label>
      {label}
      <select value={value} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
        {among.map((player) => (
          <option key={player} value={player}>
            {OPPONENTS[player] ?? player}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The player of each side, in order, when a person takes side number `mine`. */
export function seating(sides: number, mine: number, opponent: string): string[] {
  return Array.from({ length: sides }, (_, index) => (mine === HOT_SEAT || index === mine ? HUMAN : opponent));
}

export const peopleOf = ({ seats }: Summary): string[] => Object.keys(seats).filter((side) => seats[side] === HUMAN);

/** The seat that nobody has taken yet. */
export const guestOf = (players: readonly Player[]) => players.find(({ status }) => status === "invited");

export const waitsOnPerson = ({ result, seats, waiting_on }: Summary): boolean =>
  !result && seats[waiting_on ?? ""] === HUMAN;

export const waitsOnComputer = (game: Summary): boolean =>
  game.waiting_on !== null && !game.result && !waitsOnPerson(game);

/** The store lists a game that it cannot read with no seats, so that it can be deleted. */
export const isDamaged = ({ seats }: Summary): boolean => Object.keys(seats).length === 0;

export const progressOf = ({ turn, phase, result }: Summary): string =>
  `${turn ? `Turn ${turn}` : "Setting up"} · ${result ? levelWords(result) : phase}`;

export const scenarioOf = ({ scenario, new_scenario }: Summary): string =>
  new_scenario ? `${scenario} (an owner's scenario)` : scenario;

export function SideChips({ sides }: { sides: readonly SideStyle[] }) {
  return (
    <span class="lobby-chips" aria-hidden="true">
      {sides.map(({ name, letter, colour }) => (
        <span key={name} style={{ background: colour, color: inkOn(colour) }}>
          {letter}
        </span>
      ))}
    </span>
  );
}
