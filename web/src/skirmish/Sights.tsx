/** The enemies as they are seen from a point: as lines on the table, and as a list beside it. */
import { useState } from "preact/hooks";
import type { Sight } from "../api/types";
import { useTable } from "../game/context";
import { Cited, Rule } from "../parts/Rule";
import { figure } from "../tabletop/lengths";
import type { SightLine, Spot } from "../tabletop/props";
import { percent, Working } from "./Forecast";
import type { Stands } from "./hands/hand";

const MOST_LINES = 10;

const shotOf = ({ shot }: Sight) => (shot?.out.weapon && shot.out.fires > 0 ? shot : null);
const threatOf = ({ threat }: Sight) => (threat?.weapon && threat.fires > 0 ? threat : null);

const toneOf = (sight: Sight) => (shotOf(sight) && !sight.waits ? "good" : threatOf(sight) ? "bad" : "plain");

/** Those that can be hit or can hit come first, then those in sight; the nearest first among each. */
function ranked(sights: readonly Sight[]): Sight[] {
  const rank = (sight: Sight) => (shotOf(sight) || threatOf(sight) ? 0 : sight.blocker ? 2 : 1);
  return sights.toSorted((a, b) => rank(a) - rank(b) || a.gap - b.gap);
}

export function sightLines(sights: readonly Sight[], from: Spot, over: string | null): SightLine[] {
  return ranked(sights)
    .filter((sight, index) => index < MOST_LINES || sight.counter === over)
    .map((sight, index) => {
      const shot = shotOf(sight);
      const bold = sight.counter === over;
      const firstBehindIt = ranked(sights).findIndex(({ blocker }) => blocker === sight.blocker) === index;
      return {
        from,
        counter: sight.counter,
        blockedAt: sight.blocked_at,
        blocker: bold || firstBehindIt ? sight.blocker : undefined,
        label: shot ? `${percent(shot.out.destroys)}${sight.waits && " later"}` : undefined,
        tone: toneOf(sight),
        bold,
      };
    });
}

/** In a narrow column the type is cut short, and never the number. */
export function StandName({ id, stands }: { id: string; stands: Stands }) {
  const name = stands.get(id)?.name ?? id;
  const number = name.lastIndexOf(" ") + 1;
  return (
    <>
      <span title={name}>{name.slice(0, number)}</span>
      {name.slice(number)}
    </>
  );
}

const KEY =
  "Kill is your chance to destroy it, all rolls counted. Reply and Threat are its chances to destroy you: in return, and by a halted shot in its own turn.";

function Particulars({ sight }: { sight: Sight }) {
  const { shot, threat } = sight;
  return (
    <td colSpan={6}>
      <p>
        {sight.blocker && `Out of sight: ${sight.blocker}. `}
        <Cited text={sight.shot_note} /> <Rule id={sight.rule} />
      </p>
      <p>
        Its cover: {sight.cover || "none"}. Your cover from it: {sight.own_cover || "none"}.
      </p>
      {(shot || threat) && <p>{KEY}</p>}
      <div class="workings">
        {shot && <Working volley={shot.out} heading="Your shot" />}
        {shot?.back && <Working volley={shot.back} heading="Its reply" />}
        {threat && <Working volley={threat} heading="Its shot in its own turn" />}
      </div>
    </td>
  );
}

interface SightsProps {
  sights: readonly Sight[];
  stands: Stands;
  /** The enemy under the pointer. */
  over: string | null;
  detailed: boolean;
}

export function Sights({ sights, stands, over, detailed }: SightsProps) {
  const { find } = useTable();
  const [opened, open] = useState<string | null>(null);
  if (sights.length === 0) return <p class="aside">No enemy is near enough to see or be seen from here.</p>;
  const chance = (value: number | undefined) => <td>{value === undefined ? "–" : percent(value)}</td>;
  const listed = ranked(sights);
  const explained = listed.find(({ counter }) => counter === over) ?? listed[0];
  const waits = listed.find(shotOf)?.waits;
  return (
    <table class="sights" aria-label="Enemies from here">
      {waits && (
        <caption>
          <b>No shot from here now.</b> <Cited text={waits} /> These are the chances of a halted shot later.
        </caption>
      )}
      <thead>
        <tr>
          <th>Enemy</th>
          <th>Range</th>
          <th title="Your chance to detect it">Detect</th>
          <th title="Your chance to destroy it, all rolls counted">Kill</th>
          <th title="The chance that its reply destroys you">Reply</th>
          <th title="The chance that it destroys you in its own turn, if it halts and fires">Threat</th>
        </tr>
      </thead>
      {listed.map((sight) => {
        const [shot, threat] = [shotOf(sight), threatOf(sight)];
        const isOpen = opened ? opened === sight.counter : detailed && sight === explained;
        const toggle = () => {
          open(isOpen ? "none" : sight.counter);
          find([], [sight.counter]);
        };
        return (
          <tbody
            key={sight.counter}
            data-sight={sight.counter}
            class={shot ? "good" : threat ? "bad" : ""}
            data-pointed={sight.counter === over || undefined}
          >
            <tr>
              <th scope="row">
                <button type="button" aria-expanded={isOpen} onClick={toggle}>
                  <StandName id={sight.counter} stands={stands} />
                  {sight.cover && <small title={`It has ${sight.cover}`}>{sight.cover.split(" ")[0]}</small>}
                </button>
              </th>
              <td>{figure(sight.gap)}</td>
              {shot || threat ? (
                <>
                  {chance(sight.shot?.out.detects)}
                  {chance(shot?.out.destroys)}
                  {chance(shot?.back?.weapon ? shot.back.destroys : undefined)}
                  {chance(threat?.destroys)}
                </>
              ) : (
                <td colSpan={4} class="why" title={sight.blocker || sight.shot_note}>
                  {sight.blocker ? `Blocked: ${sight.blocker}` : sight.no_shot}
                </td>
              )}
            </tr>
            {isOpen && (
              <tr class="particulars">
                <Particulars sight={sight} />
              </tr>
            )}
          </tbody>
        );
      })}
    </table>
  );
}
