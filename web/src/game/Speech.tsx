/** What a screen reader is told of things that the eye sees happen. */
import type { Choice, Line, Odds, Position } from "../api/types";
import { describe } from "../map/faces";
import type { MapPoint } from "../map/MapView";
import { percent } from "../question/figures";
import { useTable } from "./context";
import { groundOf } from "./places";
import type { Screen } from "./useScreen";

/** Of more new lines than this, only the latest are read, and rolls before moves. */
const MOST_LINES = 8;

function weightiest(lines: readonly Line[]): Line[] {
  const rolls = lines.filter(({ dice }) => dice?.length);
  const kept = [...lines.filter((line) => !rolls.includes(line)), ...rolls].slice(-MOST_LINES);
  return lines.filter((line) => kept.includes(line));
}

/** The log since the player last acted, once the computer and its replay have come to rest. */
export function SpokenLog({ screen: { session, live, covered } }: { screen: Screen }) {
  const { log, actedAt, snapshot } = session.state;
  const resting = live && !covered && !snapshot.thinking;
  const lines = resting ? log.slice(actedAt).filter(({ kind }) => !["turn", "phase", "pass"].includes(kind ?? "")) : [];
  const read = lines.length > MOST_LINES ? weightiest(lines) : lines;
  return (
    <section class="unseen" aria-label="Latest events" aria-live="polite">
      {read.map((line) => (
        <p key={`${lines.indexOf(line)} ${line.text}`}>{line.text}</p>
      ))}
      {read.length < lines.length && <p key="more">The log has more.</p>}
    </section>
  );
}

function chances({ columns, likely: [low, high] }: Odds): string {
  const column = columns.find(({ number }) => number === Math.floor((low + high) / 2)) ?? columns[0];
  return column?.outcomes.map(({ chance, meaning }) => `${percent(chance)} ${meaning}`).join(", ") ?? "";
}

function offer({ label, hex, cost, odds, note, unsupplied, final }: Choice): string[] {
  return [
    `On offer${label === hex ? "" : `: ${label}`}${cost ? `, cost ${cost}` : ""}`,
    odds ? chances(odds) : "",
    note ?? "",
    unsupplied ? "It would be cut off there" : "",
    final ? "Cannot be undone" : "",
  ];
}

interface SpokenPlaceProps {
  /** The keyboard's cursor, or a finger's first tap. */
  at: MapPoint | null;
  position: Position;
  /** What could be answered there. */
  choices: readonly Choice[];
}

export function SpokenPlace({ at, position, choices }: SpokenPlaceProps) {
  const { board, places } = useTable();
  const place = at?.hex ?? at?.box;
  const ground = place ? groundOf(board, place) : null;
  const sentences = !place
    ? []
    : [
        [place, ground?.where, ...(ground?.terrain.map(({ name }) => name) ?? [])].filter(Boolean).join(", "),
        ...position.counters.filter((each) => places.of(each) === place).map((each) => `${each.id}, ${describe(each)}`),
        ...position.markers.filter(({ hex }) => hex === place).map(({ label }) => label),
        ...position.standing.goals.flatMap(({ side, objectives }) =>
          objectives.flatMap(({ hex, points }) => (hex === place && points ? `Worth ${points} to ${side}` : [])),
        ),
        ...choices.flatMap(offer),
      ];
  return (
    <section class="unseen" aria-label="Under the cursor" aria-live="polite" aria-atomic="true">
      {sentences.flatMap((each) => (each ? `${each.replace(/\.$/, "")}.` : [])).join(" ")}
    </section>
  );
}
