/** The rules in our own wording, with each ruling beside the rules that it settles. */
import { useEffect, useRef, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Reference, Ruling } from "../api/types";
import { PROVENANCES } from "../parts/provenance";
import { cited, type Section, search, splitAt, wordsOf } from "./search";
import "./reference.css";

const LONGEST_QUERY = 100;

function Found({ text, words }: { text: string; words: readonly string[] }) {
  return <>{splitAt(text, words).map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}</>;
}

function RulingNote({ ruling, words, open }: { ruling: Ruling; words: readonly string[]; open: boolean }) {
  return (
    <details class="ruling" open={open}>
      <summary>
        <b>Ruling {ruling.number}</b> <Found text={ruling.title} words={words} />
      </summary>
      <p>
        <Found text={ruling.text} words={words} />
      </p>
    </details>
  );
}

function Source({ of }: { of: string }) {
  const source = PROVENANCES[of];
  return source ? (
    <span class="rule-source" data-source={of} title={source.meaning}>
      {source.word} {source.sign}
    </span>
  ) : null;
}

function Sources() {
  return (
    <ul class="rule-sources" aria-label="Whose rules these are">
      {Object.entries(PROVENANCES).map(([name, { meaning }]) => (
        <li key={name}>
          <Source of={name} /> {meaning}
        </li>
      ))}
    </ul>
  );
}

function SectionText({
  section,
  words,
  wanted,
  mixed,
}: {
  section: Section;
  words: readonly string[];
  wanted: readonly string[];
  /** Some of the game's rules are ours, so each says whose it is. */
  mixed: boolean;
}) {
  // A ruling that bears on several rules of a section is spelt out at the first, and folded at the others.
  const firstWith = (ruling: Ruling) => section.rules.find(({ rulings }) => rulings.includes(ruling))?.rule;
  return (
    <section data-section={section.number}>
      <h3>
        <span>{section.number}</span> <Found text={section.title} words={words} />
      </h3>
      {section.rules.map(({ rule, rulings }) => (
        <article key={rule.id} data-rule={rule.id} aria-current={wanted.includes(rule.id) || undefined}>
          <b class="rule-id">{rule.id}</b>
          <div>
            <p>
              {mixed && <Source of={rule.provenance ?? "printed"} />}
              <Found text={rule.text} words={words} />
            </p>
            {rule.dormant && <p class="rule-dormant">Enforced, but this game's own components never call on it.</p>}
            {rulings.map((ruling) => {
              const open = firstWith(ruling) === rule || wanted[0] === rule.id;
              return <RulingNote key={ruling.number} ruling={ruling} words={words} open={open} />;
            })}
          </div>
        </article>
      ))}
    </section>
  );
}

function Rules({ reference, at }: { reference: Reference; at: string }) {
  const [query, setQuery] = useState("");
  const text = useRef<HTMLDivElement>(null);
  const words = wordsOf(query);
  const { sections, general } = search(reference, words);
  const wanted = cited(reference, at).map(({ id }) => id);
  const mixed = reference.rules.some(({ provenance = "printed" }) => provenance !== "printed");
  const count = sections.reduce((sum, { rules }) => sum + rules.length, 0);

  const scrollTo = (selector: string, block: ScrollLogicalPosition) =>
    text.current?.querySelector(selector)?.scrollIntoView({ block });
  useEffect(() => setQuery(""), [at]);
  useEffect(() => {
    text.current?.scrollTo(0, 0);
    if (!query) scrollTo("[aria-current]", "start");
  }, [at, query]);

  return (
    <div class="rules" style={{ "--letters": Math.max(0, ...sections.map(({ number }) => number.length)) }}>
      <div class="rules-search">
        <input
          type="search"
          aria-label="Search the rules"
          placeholder="Search by word or rule number"
          maxLength={LONGEST_QUERY}
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <span role="status">
          {words.length ? `${count} of ` : ""}
          {reference.rules.length} rules
        </span>
        {mixed && <Sources />}
      </div>
      <nav aria-label="Sections">
        {sections.map(({ number, title }) => (
          <button
            key={number}
            type="button"
            onClick={() => scrollTo(`[data-section="${CSS.escape(number)}"]`, "start")}
          >
            <span>{number}</span> {title}
          </button>
        ))}
      </nav>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="rules-text" ref={text} tabIndex={0}>
        {at && !wanted.length && !query && <p class="rules-none">The reference has no rule {at}.</p>}
        {!count && !general.length && <p class="rules-none">No rule has “{query.trim()}” in it.</p>}
        {sections.map((section) => (
          <SectionText key={section.number} section={section} words={words} wanted={wanted} mixed={mixed} />
        ))}
        {general.length > 0 && (
          <section>
            <h3>General rulings</h3>
            {general.map((ruling) => (
              <RulingNote key={ruling.number} ruling={ruling} words={words} open />
            ))}
          </section>
        )}
      </div>
    </div>
  );
}

/** `at` is a rule's id or a section's number to open at. */
export function RuleReference({ game, at }: { game: string; at?: string | null }) {
  const [reference, setReference] = useState<Reference | null>(null);
  const [failure, setFailure] = useState("");
  const load = () => {
    setFailure("");
    api.rules(game).then(setReference, (error) => setFailure(explain(error)));
  };
  useEffect(load, [game]);
  if (reference) return <Rules reference={reference} at={at ?? ""} />;
  if (!failure) return <p role="status">Fetching the rules…</p>;
  return (
    <p role="alert">
      {failure}{" "}
      <button type="button" class="button" onClick={load}>
        Try again
      </button>
    </p>
  );
}
