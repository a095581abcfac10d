/** A stand as it lies on the table, in a square from -50 to 50. */
import type { Counter, SideStyle } from "../../api/types";
import { SHADOW } from "../paint/textures";
import { moveTo, turned } from "../plane";
import { glyphOf, type Model, modelOf } from "./models";

/** How much a stand shows, which depends on its size on the screen. */
export type Detail = "dot" | "far" | "middle" | "near" | "close";

export const detailAt = (pixels: number): Detail =>
  pixels < 10 ? "dot" : pixels < 17 ? "far" : pixels < 33 ? "middle" : pixels < 58 ? "near" : "close";

export const isFar = (detail: Detail): boolean => detail === "dot" || detail === "far";

/** A side is told by its colour, its letter, the corners of its bases and the shade of their points. */
export interface Livery extends SideStyle {
  round: boolean;
}

export function liveryOf(side: string, sides: readonly SideStyle[]): Livery {
  const index = sides.findIndex(({ name }) => name === side);
  return { name: side, letter: side.charAt(0), colour: "#777777", ...sides[index], round: index > 0 };
}

export function Square({ half, round, ...rest }: { half: number; round: boolean; class: string; transform?: string }) {
  return <rect x={-half} y={-half} width={2 * half} height={2 * half} rx={round ? half - 20 : 3} {...rest} />;
}

/** A shadow's offset inside a figure that is turned to `facing`. */
const falling = (facing: number, length: number) =>
  moveTo(turned({ x: 0, y: 0 }, -facing, SHADOW.x * length, SHADOW.y * length));

export function Miniature({ model, facing = 0, fine = false }: { model: Model; facing?: number; fine?: boolean }) {
  const { gear = "", hull, deck, top, steel = "", white, glass, lines, rotor, flies } = model;
  return (
    <>
      <path class="model-shadow" d={hull + gear + steel} transform={falling(facing, flies ? 9 : 4)} />
      {gear && <path class="model-gear" d={gear} />}
      <path class="model-hull" d={hull} />
      {deck && <path class="model-deck" d={deck} />}
      {top && fine && <path class="model-shadow" d={top} transform={falling(facing, 2.5)} />}
      {top && <path class="model-top" d={top} />}
      {glass && <path class="model-glass" d={glass} />}
      {rotor && <circle class="model-rotor" cy="-6" r={rotor} />}
      {steel && <path class="model-steel" d={steel} />}
      {white && <path class="model-white" d={white} />}
      {lines && fine && <path class="model-lines" d={lines} />}
    </>
  );
}

const FAR_SHAPES = ["M-46 46V-30L0 -66L46 -30V46Z", "M0 -70L36 -33A49 49 0 1 1 -36 -33Z"];
const FLOCK = "M-36 -30h.1M-31 -35h.1M-35 -24h.1M35 8h.1M30 13h.1M36 15h.1M-33 12h.1M33 -17h.1M-37 -3h.1";

function Grade({ grade, transform }: { grade: string; transform: string }) {
  if (!grade) return null;
  return (
    <g class="stand-grade" transform={transform}>
      <circle r="10" />
      <text y="6">{grade}</text>
    </g>
  );
}

interface ArtProps {
  counter: Counter;
  livery: Livery;
  facing: number;
  detail: Detail;
}

/** The base and its model. The caller turns it to `facing`; the label stays the right way up. */
export function Art({ counter, livery, facing, detail }: ArtProps) {
  const { round } = livery;
  if (isFar(detail)) {
    return (
      <>
        <path class="stand-base" d={FAR_SHAPES[Number(round)]} />
        {detail === "far" && <path class="stand-glyph" d={glyphOf(counter.symbol)} />}
      </>
    );
  }
  const labelled = detail !== "middle";
  const close = detail === "close";
  const { grade = "", insignia = "" } = counter.stance ?? {};
  const label = counter.label ?? "";
  return (
    <>
      <Square class="stand-shadow" half={49} round={round} transform={falling(facing, 6)} />
      <Square class="stand-base" half={48.5} round={round} />
      <rect
        class="stand-ground"
        x={labelled ? -42 : -38}
        y={labelled ? -42 : -38}
        width={labelled ? 84 : 76}
        height={labelled ? 66 : 74}
        rx={round ? 21 : 1}
      />
      {close && <path class="stand-flock" d={FLOCK} />}
      <path class={round ? "stand-nose dark" : "stand-nose"} d="M-19 -42L0 -63L19 -42Z" />
      <g transform={labelled ? "translate(0 -9) scale(.88)" : "scale(1.02)"}>
        <Miniature model={modelOf(counter.symbol)} facing={facing} fine={close} />
      </g>
      {labelled && (
        <g class="stand-label" transform={`translate(0 36) rotate(${facing > 90 && facing < 270 ? 180 : 0})`}>
          <text x={close ? 0 : -11} y={close ? 6.5 : 8} font-size={close ? 20 : label.length > 4 ? 21 : 25}>
            {label}
          </text>
          {close && (
            <text x="-31" y="2" font-size="15">
              {livery.letter}
            </text>
          )}
          <Grade grade={grade} transform={close ? "translate(33 -1) scale(.8)" : "translate(33 -1) scale(1.2)"} />
        </g>
      )}
      {!labelled && <Grade grade={grade} transform={`translate(33 33) rotate(${-facing}) scale(1.8)`} />}
      {close && insignia && (
        <text
          class="stand-insignia"
          font-size={[...insignia].length > 1 ? 10.5 : 16}
          transform={`translate(-30 13) rotate(${-facing})`}
          y="5"
        >
          {insignia}
        </text>
      )}
    </>
  );
}
