/** Seeing the table as any stand sees it, from where it is or from any other point. */
import type { Hand, Stands } from "./hand";

export function looking(eye: string | null, stands: Stands, setEye: (id: string) => void): Hand {
  const stand = stands.get(eye ?? "");
  return {
    name: `look ${eye}`,
    viewer: stand?.id,
    looks: true,
    turns: Boolean(stand),
    pickAt({ counter }) {
      const other = stands.get(counter ?? "");
      if (!other) return stand ? null : {};
      return other === stand ? {} : { label: `Look from ${other.name}`, act: () => setEye(other.id) };
    },
    gestureAt(point) {
      if (!stand) return null;
      const where = point?.counter ? { over: point.counter } : point && { points: [point.at] };
      return { tool: "look", stands: [stand.id], ...where };
    },
    grip: () => null,
    marks: () => ({ selected: stand?.id }),
    take: ([id]) => id && setEye(id),
    card: (
      <>
        <h3>{stand ? `As ${stand.name} sees it` : "Look"}</h3>
        <p class="aside">Click any stand to look from it. Point or click elsewhere to look from there.</p>
      </>
    ),
  };
}
