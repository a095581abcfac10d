/** Finding rules by their words or their numbers. */
import type { Reference, RuleText, Ruling } from "../api/types";

export interface Section {
  number: string;
  title: string;
  /** Each rule with the rulings that bear on it. */
  rules: { rule: RuleText; rulings: Ruling[] }[];
}

export const wordsOf = (query: string): string[] => query.toLowerCase().split(/\s+/).filter(Boolean);

const hasAll = (text: string, words: readonly string[]) => words.every((word) => text.toLowerCase().includes(word));

const rulingText = ({ number, title, text }: Ruling) => `ruling ${number} ${title} ${text}`;

/** The rules in which every word is found, by section, and the matching rulings that belong to no rule. */
export function search(
  { rules, rulings }: Reference,
  words: readonly string[],
): { sections: Section[]; general: Ruling[] } {
  const sections = new Map<string, Section>();
  for (const rule of rules) {
    const own = rulings.filter(({ number }) => rule.rulings.includes(number));
    if (
      !hasAll(
        [
          rule.id,
          rule.title,
          rule.text,
          rule.provenance === "printed" ? "" : rule.provenance,
          ...own.map(rulingText),
        ].join(" "),
        words,
      )
    )
      continue;
    const section = sections.get(rule.section) ?? { number: rule.section, title: rule.title, rules: [] };
    section.rules.push({ rule, rulings: own });
    sections.set(rule.section, section);
  }
  const attached = new Set(rules.flatMap((rule) => rule.rulings));
  const general = rulings.filter((ruling) => !attached.has(ruling.number) && hasAll(rulingText(ruling), words));
  return { sections: [...sections.values()], general };
}

/** The rules that a citation means: one rule, a section, or else the chapter or section that would hold it. */
export function cited({ rules }: Reference, citation: string): RuleText[] {
  const exact = rules.filter(({ id, section }) => id === citation || section === citation);
  if (exact.length || !citation) return exact;
  const stem = citation.replace(/-.*/, "").replace(/\.0$/, "");
  const inside = rules.filter(({ section }) => `${section}.`.startsWith(`${stem}.`));
  return inside.length || !stem.includes(".") ? inside : cited({ rules, rulings: [] }, stem.replace(/\.[^.]*$/, ""));
}

/** The text cut so that every second piece is one of the words. */
export function splitAt(text: string, words: readonly string[]): string[] {
  if (!words.length) return [text];
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(${escaped.join("|")})`, "i"));
}
