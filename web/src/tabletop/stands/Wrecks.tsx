/** Destroyed stands, burning where they fell. */
import { type Box, holds } from "../../map/geometry";
import { moveTo } from "../plane";
import { isFar, liveryOf, Miniature } from "./Art";
import { modelOf } from "./models";
import { type Look, type Placed, paintOf } from "./Stands";

const PLUME = [
  [4, -6, 13],
  [15, -17, 15],
  [29, -27, 17],
  [46, -34, 18],
] as const;

function Wreck({ stand: { counter, spot, at, facing }, look }: { stand: Placed; look: Look }) {
  const livery = liveryOf(counter.side, look.sides);
  return (
    <g
      class="wreck"
      transform={`${moveTo(at)} scale(${look.size / 100})`}
      style={paintOf(livery)}
      data-wreck={counter.id}
      data-at={spot.join()}
    >
      {isFar(look.detail) ? (
        <path class="wreck-cross" d="M-30 -30L30 30M30 -30L-30 30" />
      ) : (
        <>
          <circle r="52" fill="url(#tabletop-scorch)" />
          <g transform={`rotate(${facing + 14}) scale(.85)`}>
            <Miniature model={{ ...modelOf(counter.symbol), rotor: 0, flies: false }} facing={facing} />
          </g>
          {PLUME.map(([x, y, r]) => (
            <circle key={x} cx={x} cy={y} r={r * 1.25} fill="url(#tabletop-soot)" opacity={1 - x / 70} />
          ))}
          <path class="wreck-flame" d="M-6 8Q-11 -1 -3 -7Q-2 -2 1 -3Q1 -10 7 -13Q6 -6 9 -1Q10 9 -6 8Z" />
        </>
      )}
    </g>
  );
}

export function Wrecks({ wrecks, look, nearby }: { wrecks: readonly Placed[]; look: Look; nearby: Box }) {
  return (
    <g>
      {wrecks.map((stand) => (
        <Wreck
          key={stand.counter.id}
          stand={stand}
          look={holds(nearby, stand.at) ? look : { ...look, detail: "dot" }}
        />
      ))}
    </g>
  );
}
