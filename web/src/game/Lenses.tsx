/** The overlays that the server works out on request, and their key. */
import { useEffect, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Overlay, Zone } from "../api/types";
import { ZoneSwatch } from "../map/Zones";
import { Cited, Rule } from "../parts/Rule";
import type { Session } from "./session";

/** Null until it comes. The last one stays while the same lens is fetched for a new position.
 * In a replay, `line` is the line of the log that follows the position on show. */
export function useLens(
  session: Session,
  lens: string | null,
  side: string | null,
  line: number | null,
): Overlay | null {
  const { snapshot, viewer, log } = session.state;
  const { summary, view } = snapshot;
  const past = line !== null && line < log.length ? { seat: viewer.discreet ? null : viewer.seat, line } : undefined;
  const wanted = `${lens} ${side}`;
  const [got, setGot] = useState<{ wanted: string; overlay: Overlay } | null>(null);
  useEffect(() => {
    if (!lens || !side) return;
    let current = true;
    api
      .overlay(summary.id, lens, side, past)
      .catch((error): Overlay => ({ zones: [], note: explain(error) }))
      .then((overlay) => current && setGot({ wanted, overlay }));
    return () => {
      current = false;
    };
  }, [wanted, past ? `line ${past.line}` : view.revision]);
  return got?.wanted === wanted ? got.overlay : null;
}

/** A counter that has zones of its own shows those alone. */
export function zonesFor(overlay: Overlay | null, counter: string | null | undefined): Zone[] {
  const own = overlay?.zones.filter((zone) => counter && zone.counter === counter) ?? [];
  return own.length > 0 ? own : (overlay?.zones ?? []);
}

export function LensKey({ overlay: { zones, note } }: { overlay: Overlay }) {
  return (
    <section class="supply-words lens-key" aria-label="Key to the overlay">
      {[...new Map(zones.map((zone) => [zone.label, zone])).values()].map(({ label, tone, rule }) => (
        <p key={label}>
          <ZoneSwatch tone={tone} /> {label} <Rule id={rule} />
        </p>
      ))}
      {note && (
        <p class="aside">
          <Cited text={note} />
        </p>
      )}
    </section>
  );
}
