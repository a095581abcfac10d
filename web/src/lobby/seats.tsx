/** Who sits where, and what a game may be called. */
import type { SideStyle, Summary } from "../api/types";
import { inkOn } from "../map/faces";
import { called } from "../parts/sides";

export const LONGEST_NAME = 80;
export const HUMAN = "human";
/** In place of a side's index: people take every seat. */
export const HOT_SEAT = -1;

const COMPUTERS: Record<string, string> = { staff: "Staff: plays to win", random: "Random: plays any legal move" };

export const computerName = (player: string): string => COMPUTERS[player] ?? player;

/** The player of each side, in order, when a person takes side number `mine`. */
export function seating(sides: number, mine: number, computer: string): string[] {
  return Array.from({ length: sides }, (_, index) => (mine === HOT_SEAT || index === mine ? HUMAN : computer));
}

export const peopleOf = ({ seats }: Summary): string[] => Object.keys(seats).filter((side) => seats[side] === HUMAN);

export const isHotSeat = (game: Summary): boolean => peopleOf(game).length > 1;

export const waitsOnPerson = ({ result, seats, waiting_on }: Summary): boolean =>
  !result && seats[waiting_on ?? ""] === HUMAN;

export const waitsOnComputer = (game: Summary): boolean =>
  game.waiting_on !== null && !game.result && !waitsOnPerson(game);

/** The store lists a game that it cannot read with no seats, so that it can be deleted. */
export const isDamaged = ({ seats }: Summary): boolean => Object.keys(seats).length === 0;

export function describeSeats(game: Summary, sides: readonly SideStyle[]): string {
  if (isDamaged(game)) return "It can only be deleted";
  const [person] = peopleOf(game);
  if (isHotSeat(game)) return "Hot-seat";
  return person ? `You play ${called(sides, person)} against the computer` : "The computer plays both sides";
}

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
