import ms from "milsymbol";
import { createElement, type VNode } from "preact";

/** MIL-STD-2525 codes. Their drawings share a frame from (25, 50) to (175, 150). */
const CODES: Record<string, string> = {
  armor: "SFGPUCA----",
  infantry: "SFGPUCI----",
  mechanized: "SFGPUCIZ---",
  motorized: "SFGPUCIM---",
  mountain: "SFGPUCIO---",
  airborne: "SFGPUCIA---",
  marine: "SFGPUCIN---",
  artillery: "SFGPUCF----",
  engineer: "SFGPUCE----",
  recon: "SFGPUCR----",
  sam: "SFGPUCDM---",
  composite: "10031000001210000000",
  aircraft: "SFAPMF-----",
};
const PLAIN = "SFGPU------";

function asNode(element: Element): VNode {
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  // The library's hairlines vanish on a counter a few millimetres wide.
  if (attributes.stroke !== "none") attributes["stroke-width"] = "8";
  const children = element.children.length ? [...element.children].map(asNode) : [element.textContent];
  return createElement(element.tagName, attributes, ...children);
}

const drawings = new Map<string, Element[]>();

/** A unit symbol in the current colour; one that is not known is an empty frame. */
export function UnitSymbol({ symbol, framed = true }: { symbol: string; framed?: boolean }) {
  let parts = drawings.get(symbol);
  if (!parts) {
    parts = [...new ms.Symbol(CODES[symbol] ?? PLAIN, { fill: false, monoColor: "currentColor" }).asDOM().children];
    drawings.set(symbol, parts);
  }
  return <g stroke-linejoin="round">{parts.slice(framed ? 0 : 1).map(asNode)}</g>;
}

/** The radiation sign, of radius 50 around (0, 0). */
export function Trefoil() {
  return (
    <g fill="currentColor">
      <circle r="9" />
      {[0, 120, 240].map((angle) => (
        <path
          key={angle}
          transform={`rotate(${angle})`}
          d="M-7.5 13L-25 43.3A50 50 0 0 0 25 43.3L7.5 13A15 15 0 0 1-7.5 13Z"
        />
      ))}
    </g>
  );
}
