/** The army builder: the types of stand on the left, the list on the right, and its points above. */
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { propose } from "../lobby/proposal";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { RuleReference } from "../reference/RuleReference";
import { Armoury } from "./Armoury";
import { type Quartermaster, quartermaster as routesOf } from "./api";
import { Designer } from "./Designer";
import { useDraft } from "./drafts";
import { emptyGroup, Groups } from "./Groups";
import {
  type Army,
  added,
  type Catalogue,
  pointsText,
  type Review,
  type Terms,
  wholeArmy,
  withDesign,
  withGroup,
} from "./lists";
import { Particulars } from "./Particulars";
import { BenchContext, Faults } from "./parts";
import { Roster } from "./Roster";
import { useReview } from "./useReview";
import "./army.css";

interface BuilderProps {
  game: string;
  /** Where the browser keeps the draft. */
  draftKey: string;
  /** The start of the top bar. */
  children: ComponentChildren;
  /** In a game, whose terms are settled. `spare` is a list made beforehand. */
  muster?: { played?: string; side: string; terms: Terms; spare?: Army; onField(army: Army): void };
}

function Budget({ review, terms }: { review: Review | undefined; terms: Terms }) {
  const { points = 0, left = terms.points, faults } = review ?? {};
  const showFault = () => document.querySelector(".army .army-faults")?.scrollIntoView({ block: "center" });
  const verdict = faults?.length ? (
    <button type="button" onClick={showFault}>
      {faults.length} to put right
    </button>
  ) : (
    <strong>✓ Legal</strong>
  );
  return (
    <div class="army-budget" role="status" aria-label="Points" data-over={left < 0 || undefined}>
      <span>
        <b>{pointsText(points)}</b> of {pointsText(terms.points)} points · {pointsText(Math.abs(left))}{" "}
        {left < 0 ? "over" : "left"}
      </span>{" "}
      {review?.groups.length ? verdict : null}
      <progress max={terms.points} value={points} aria-hidden="true" />
    </div>
  );
}

function Workbench(props: BuilderProps & { quartermaster: Quartermaster; catalogue: Catalogue }) {
  const { game, muster, quartermaster, catalogue } = props;
  const kept = useDraft(props.draftKey, catalogue.terms);
  const draft = { army: kept.draft.army, terms: muster?.terms ?? kept.draft.terms };
  const { army, terms } = draft;
  const { review, current, failure: unchecked, retry } = useReview(quartermaster, draft);
  const { busy, failure, run } = useRequest();
  const [picked, setPicked] = useState(0);
  const [designing, setDesigning] = useState<number | null>(null);
  const [rule, setRule] = useState("");
  const [printing, setPrinting] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  const chosen = Math.max(0, Math.min(picked, army.groups.length - 1));
  const group = army.groups[chosen];
  const own = review?.designs.filter((type) => type !== null) ?? [];
  const types = new Map([...catalogue.types, ...own].map((type) => [type.id, type]));
  const side = muster?.side ?? catalogue.sides[0]?.name ?? "";
  const onArmy = (change: Partial<Army>, field?: string) =>
    kept.change((old) => ({ ...old, army: { ...old.army, ...change } }), field);
  const onTerms = (change: Partial<Terms>, field?: string) =>
    kept.change((old) => ({ ...old, terms: { ...old.terms, ...change } }), field);
  // The player's own types stay, and so does a name that is not just the nation of the last suggestion.
  const suggest = async () => {
    const { groups, dug_in, obstacles, name } = await quartermaster.suggest(terms);
    const named = army.name !== "" && catalogue.types.every(({ nation }) => nation !== army.name);
    const bare: Army = { ...army, groups: [], dug_in, obstacles, name: named ? army.name : name };
    onArmy(groups.reduce((list, each) => withGroup(list, each), bare));
  };
  const load = (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    if (!file) return;
    run(async () => {
      const loaded = await quartermaster.load(file).finally(() => {
        input.value = "";
      });
      kept.change(() => loaded);
    });
  };
  const tool = (label: string, action: (() => unknown) | undefined | false) => (
    <button type="button" class="button" disabled={busy || !action} onClick={action || undefined}>
      {label}
    </button>
  );
  const field = () => (muster ? muster.onField(army) : review && propose({ game, ...review.battle }));
  const begun = army.groups.length > 0;
  const spare = muster?.spare;
  return (
    <BenchContext.Provider value={{ catalogue, types, side, openRule: setRule }}>
      <section class="army" aria-label="Army builder" aria-busy={!current}>
        <header class="army-bar">
          {props.children}
          <Budget review={review} terms={terms} />
          <div class="army-tools">
            {tool("Suggest an army", () => run(suggest))}
            {tool("Undo", kept.undo)}
            {tool("Clear", () => onArmy(wholeArmy()))}
            {tool("Load…", () => picker.current?.click())}
            {tool("Save", () => run(() => quartermaster.save(draft)))}
            {tool("Print…", begun && current && (() => setPrinting(true)))}
            <input
              ref={picker}
              type="file"
              accept=".csv,.tsv,.txt"
              hidden
              onChange={({ currentTarget }) => load(currentTarget)}
            />
          </div>
          <button
            type="button"
            class="button primary"
            disabled={!current || review?.faults.length !== 0}
            onClick={({ detail }) => detail <= 1 && field()}
          >
            {muster ? "Field this army" : "Play with it…"}
          </button>
        </header>
        <Armoury
          army={army}
          review={review}
          group={group}
          grade={group?.grade ?? catalogue.usual_grade}
          onAdd={(id) =>
            onArmy({ groups: army.groups.toSpliced(chosen, 1, added(group ?? emptyGroup(catalogue), id, 1)) })
          }
          onDesign={setDesigning}
        />
        <div class="army-list">
          {(failure || unchecked) && (
            <p class="army-failure" role="alert">
              {failure || unchecked} {unchecked && tool("Check again", retry)}
            </p>
          )}
          <Particulars draft={draft} onArmy={onArmy} onTerms={muster ? undefined : onTerms} />
          {!begun && spare && spare.groups.length > 0 && (
            <p class="army-spare">
              You have a list in the army builder{spare.name && `: ${spare.name}`}.
              <button type="button" class="button primary" onClick={() => onArmy(spare)}>
                Use that list
              </button>
            </p>
          )}
          <Groups draft={draft} review={review} chosen={chosen} onChoose={setPicked} onArmy={onArmy} />
          {begun && (
            <Faults faults={review?.faults.filter((fault) => fault.group == null && fault.design == null) ?? []} />
          )}
        </div>
        {designing !== null && (
          <Designer
            quartermaster={quartermaster}
            draft={draft}
            at={designing}
            onDone={(design) => {
              onArmy(withDesign(army, designing, design));
              setDesigning(null);
            }}
            onClose={() => setDesigning(null)}
          />
        )}
        {rule && (
          <Dialog title={`${catalogue.title}: rules`} size="wide" onClose={() => setRule("")}>
            <RuleReference game={game} at={rule} />
          </Dialog>
        )}
        {printing && review && <Roster draft={draft} review={review} onClose={() => setPrinting(false)} />}
      </section>
    </BenchContext.Provider>
  );
}

export function Builder(props: BuilderProps) {
  const played = props.muster?.played;
  const quartermaster = useMemo(() => routesOf(props.game, played), [props.game, played]);
  const [catalogue, setCatalogue] = useState<Catalogue | null>(null);
  const { failure, run } = useRequest();
  const fetch = () => run(async () => setCatalogue(await quartermaster.catalogue()));
  useEffect(() => void fetch(), [quartermaster]);
  if (catalogue)
    return <Workbench key={props.draftKey} {...props} quartermaster={quartermaster} catalogue={catalogue} />;
  return (
    <section class="army" aria-label="Army builder" aria-busy={!failure}>
      <header class="army-bar">{props.children}</header>
      {failure && (
        <p class="army-failure" role="alert">
          {failure}{" "}
          <button type="button" class="button" onClick={fetch}>
            Try again
          </button>
        </p>
      )}
    </section>
  );
}
