import { createElement, type VNode } from "preact";
import drawn from "./symbols.json";

export const DARK = "#1d1712";
export const LIGHT = "#fffaf0";
export const SIZE_MARKS: Record<string, string> = {
  company: "I",
  battalion: "II",
  regiment: "III",
  brigade: "X",
  division: "XX",
  corps: "XXX",
  army: "XXXX",
};

/** symbols.json has MIL-STD-2525 codes, and the build draws them (plugins.ts), in a frame from (25, 50) to (175, 150). */
const STANDARD = new Map(Object.entries(drawn));

const CROSS = "M25 50L175 150M25 150L175 50";
const STORES = "M25 122H175";
/** Symbols that the standard lacks, or draws too finely for a counter: lines, solid parts and letters within the frame. */
const OWN: Record<string, { line?: string; body?: string; letters?: string }> = {
  mountain: { line: CROSS, body: "M68 150L100 114L132 150Z" },
  marine: { line: `${CROSS}M64 138q6-16 12 0t12 0t12 0t12 0t12 0t12 0` },
  amphibious: {
    line: `${CROSS}M76 76h48a22 22 0 0 1 0 44H76a22 22 0 0 1 0-44M64 140q6-14 12 0t12 0t12 0t12 0t12 0t12 0`,
  },
  garrison: { line: CROSS, body: "M25 150V122H47V134H68V122H90V134H110V122H132V134H153V122H175V150Z" },
  guerrilla: { line: CROSS, body: "M25 50L100 100L25 150ZM175 50L100 100L175 150Z" },
  special_forces: { letters: "SF" },
  hq: { letters: "HQ" },
  msu: { line: `${STORES}M58 86H140M118 68L142 86L118 104` },
  general_support: { line: STORES, letters: "GS" },
  helicopter: { body: "M46 74L154 126V74L46 126Z" },
  air_defence: { line: "M25 150C35 84 165 84 175 150M100 100V62" },
  missile: { body: "M100 56Q113 72 113 88V120L128 134V144H72V134L87 120V88Q87 72 100 56Z" },
  depot: { line: `${STORES}M100 62a24 24 0 1 0 .1 0`, body: "M76 86a24 24 0 0 0 48 0Z" },
  air_supply: { line: `${STORES}M70 86L100 118L130 86`, body: "M66 88C68 52 132 52 134 88Z" },
  amphibious_supply: { line: `${STORES}M40 88q10-26 20 0t20 0t20 0t20 0t20 0t20 0` },
};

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
    const svg = new DOMParser().parseFromString(STANDARD.get(symbol) ?? drawn.plain, "image/svg+xml");
    parts = [...svg.documentElement.children];
    drawings.set(symbol, parts);
  }
  const { line, body, letters } = OWN[symbol] ?? {};
  return (
    <g stroke-linejoin="round">
      {parts.slice(framed ? 0 : 1).map(asNode)}
      {line && <path d={line} fill="none" stroke="currentColor" stroke-width="8" />}
      {body && <path d={body} fill="currentColor" />}
      {letters && (
        <text x="100" y={line ? 111 : 127} font-size={line ? 70 : 82}>
          {letters}
        </text>
      )}
    </g>
  );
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
