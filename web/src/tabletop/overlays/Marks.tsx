/** Smoke, light and obstacles. */
import type { Mark } from "../../api/types";
import { seeded } from "../../map/geometry";
import { circle, moveTo, onMap } from "../plane";

/** The middles of the cells of a lattice over the mark, about `gap` apart. */
function lattice({ width, depth }: Mark, gap: number): { x: number; y: number }[] {
  const [columns, rows] = [width, depth].map((length) => Math.max(1, Math.round(length / gap))) as [number, number];
  return Array.from({ length: columns * rows }, (_, n) => ({
    x: (((n % columns) + 0.5) / columns - 0.5) * width,
    y: ((Math.floor(n / columns) + 0.5) / rows - 0.5) * depth,
  }));
}

function Smoke({ mark }: { mark: Mark }) {
  const random = seeded(mark.centre.join());
  const puffs = lattice(mark, 70).map(({ x, y }) => ({
    cx: x + random() * 36 - 18,
    cy: y + random() * 36 - 18,
    r: 48 + random() * 44,
  }));
  return (
    <g opacity=".88">
      {puffs
        .sort((a, b) => b.r - a.r)
        .map((puff, index) => (
          <circle key={index} {...puff} fill="url(#tabletop-smoke)" />
        ))}
    </g>
  );
}

/** Dragon's teeth stop vehicles, and coils of wire stop men. One whose type is unknown shows both. */
function Works({ mark }: { mark: Mark }) {
  const cells = lattice(mark, 56);
  const wired = ({ y }: { y: number }) => (mark.kind === "obstacle" ? y > 0 : mark.kind === "anti-personnel");
  const teeth = cells.filter((cell) => !wired(cell));
  return (
    <>
      <path class="mark-teeth" d={teeth.map(({ x, y }) => `M${x - 18} ${y - 18}h36v36h-36Z`).join("")} />
      <path class="mark-teeth-shade" d={teeth.map(({ x, y }) => `M${x + 18} ${y - 18}v36h-36Z`).join("")} />
      <path
        class="mark-wire"
        d={cells
          .filter(wired)
          .flatMap(({ x, y }) => [-14, 14].map((aside) => circle({ x: x + aside, y }, 19)))
          .join("")}
      />
    </>
  );
}

export function Marks({ marks }: { marks: readonly Mark[] }) {
  return (
    <g>
      {marks.map((mark, index) => {
        const { kind, width, depth, centre, angle = 0 } = mark;
        return (
          // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: a group of shapes is not interactive
          <g
            key={index}
            class="tabletop-mark"
            transform={`${moveTo(onMap(centre))} rotate(${angle})`}
            role="img"
            aria-label={mark.label}
            data-mark={kind}
            data-at={centre.join()}
          >
            {kind === "light" ? (
              <circle class="mark-edge" r={width / 2} fill="url(#tabletop-light)" />
            ) : (
              <>
                <rect class="mark-edge" x={-width / 2} y={-depth / 2} width={width} height={depth} />
                {kind === "smoke" ? <Smoke mark={mark} /> : <Works mark={mark} />}
              </>
            )}
          </g>
        );
      })}
    </g>
  );
}
