/** The enemies as they are seen from a point: as lines on the table, and as a list beside it. */
import { useState } from "preact/hooks";
import type { Sight } from "../api/types";
import { useTable } from "../game/context";
import { Cited, Rule } from "../parts/Rule";
import type { SightLine, Spot } from "../tabletop/props";
import { percent, Working } from "./Forecast";
import type { Stands } from "./hands/hand";

const MOST_LINES = 10;

const shotOf = ({ shot }: Sight) => (shot?.out.weapon && shot.out.fires > 0 ? shot : null);
const threatOf = ({ threat }: Sight) => (threat?.weapon && threat.fires > 0 ? threat : null);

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
        label: shot ? `${Math.round(shot.out.destroys * 100)}%` : undefined,
        tone: shot ? "good" : threatOf(sight) ? "bad" : "plain",
        bold,
      };
    });
}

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
      <div class="workings">
        {shot && <Working volley={shot.out} heading="Your shot" />}
        {shot?.back && <Working volley={shot.back} heading="Its reply" />}
        {threat && <Working volley={threat} heading="Its shot in its own turn" />}
      </div>
    </td>
  );
}

export function Sights({ sights, stands, detailed }: { sights: readonly Sight[]; stands: Stands; detailed: boolean }) {
  const { find } = useTable();
  const [opened, open] = useState<string | null>(null);
  if (sights.length === 0) return <p class="aside">No enemy is near enough to see or be seen from here.</p>;
  const chance = (value: number | undefined) => <td>{value === undefined ? "–" : percent(value)}</td>;
  return (
    <table class="sights" aria-label="Enemies from here">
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
      {ranked(sights).map((sight, index) => {
        const stand = stands.get(sight.counter);
        const [shot, threat] = [shotOf(sight), threatOf(sight)];
        const isOpen = opened ? opened === sight.counter : detailed && index === 0;
        const toggle = () => {
          open(isOpen ? "none" : sight.counter);
          find([], [sight.counter]);
        };
        return (
          <tbody key={sight.counter} data-sight={sight.counter} class={shot ? "good" : threat ? "bad" : ""}>
            <tr>
              <th scope="row">
                <button type="button" aria-expanded={isOpen} onClick={toggle}>
                  <span>{stand?.name ?? sight.counter}</span>
                  {sight.cover && <small title={`It has ${sight.cover}`}>{sight.cover.split(" ")[0]}</small>}
                </button>
              </th>
              <td>{sight.gap}</td>
              {shot || threat ? (
                <>
                  {chance(sight.shot?.out.detects)}
                  {chance(shot?.out.destroys)}
                  {chance(shot?.back?.weapon ? shot.back.destroys : undefined)}
                  {chance(threat?.destroys)}
                </>
              ) : (
                <td colSpan={4} class="why" title={sight.blocker ? undefined : sight.shot_note}>
                  {sight.blocker ? `Blocked: ${sight.blocker}` : sight.shot_note}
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
