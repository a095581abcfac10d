/** The map, marked up with the question, the battle or the step of a replay. */
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { api } from "../api/client";
import type { Advice, Choice, Line, Position, Zone } from "../api/types";
import { useScansInPlay } from "../editor/scans";
import { useTaughtPlaces } from "../lesson/pointing";
import {
  type Arrow,
  type Insets,
  type MapHandle,
  type MapPoint,
  MapView,
  type PathPreview,
  type Pulse,
} from "../map/MapView";
import { boxHighlights, highlights } from "../question/marks";
import type { Answering } from "../question/useAnswering";
import { attackArrows, pathArrows, type Step } from "../replay/film";
import { useTable } from "./context";
import { byTouch, onPhone } from "./layout";

/** A question about more hexes than this is not fitted into view. */
const FEW_HEXES = 24;
/** With this many counters on the map, play opens close up on them and not on the whole play area. A finger always needs that. */
const FRONT = 12;
/** In hexes: what the map shows by itself is kept this far in, clear of the buttons along its edge. */
const MARGIN = 1;

interface BattlefieldProps {
  game: string;
  /** The name of the owner's pack that it is played with, if any. */
  pack: string | undefined;
  position: Position;
  answering: Answering;
  previewed: Choice | null;
  advice: Advice | null;
  step: Step | null;
  /** Lines that are new to the player, and the log that they belong to. */
  news: readonly Line[];
  log: readonly Line[];
  followed: Line | undefined;
  pulse: Pulse | null;
  /** The counters whose supply lines are traced. */
  supply?: readonly string[];
  zones?: readonly Zone[];
  /** The air display lies over it. */
  covered: boolean;
  hideCounters: boolean;
  insets: Insets;
  handle: RefObject<MapHandle | null>;
  onHover(point: MapPoint | null): void;
  onClick(point: MapPoint): void;
  /** Any click, even one that only opens a stack. */
  onPress(): void;
}

export function Battlefield(props: BattlefieldProps) {
  const { game, position, answering, previewed, advice, step, news, log, followed, handle } = props;
  const { board, places } = useTable();
  const { question, base, toggled, shortlist, company } = answering;
  const { counters, battle } = position;
  const prompt = question?.prompt;
  const picking = prompt?.asks_for === "picks";
  /** Where a party is to go, if it is not to fight there. */
  const bound = picking && prompt.counter && !prompt.choices.some(({ odds }) => odds) && (prompt.hex ?? prompt.box);
  const target = step ? step.battleHex : (battle?.hex ?? (picking && !bound ? prompt.hex : null));
  const placeOf = (id: string | null | undefined) => places.of(counters.find((counter) => counter.id === id));
  const origin = placeOf(prompt?.counter);

  const marks = useMemo(() => {
    const picks = question?.prompt.picks?.flatMap(({ counter }) => counter ?? []) ?? [];
    return {
      highlights: question ? highlights(question, counters, Boolean(prompt?.counter) && !origin) : [],
      boxes: question ? boxHighlights(question) : [],
      hexsides: question?.hexsides.map(({ hex, across }) => ({ hex: hex ?? "", across: across ?? "" })) ?? [],
      canAct: [
        ...new Set([
          ...(question?.onCounter.keys() ?? []),
          ...picks,
          ...(question?.onHex.size || question?.onBox.size || question?.onCounter.size
            ? []
            : (base?.onCounter.keys() ?? [])),
        ]),
      ],
    };
  }, [question, base, counters]);
  const picked = useMemo(
    () => [...toggled.flatMap((index) => prompt?.picks?.[index]?.counter ?? []), ...company],
    [toggled, prompt, company],
  );
  const { goals } = position.standing;
  const objectives = useMemo(
    () => goals.flatMap(({ side, objectives }) => objectives.map((each) => ({ ...each, side }))),
    [goals],
  );

  const arrows = useMemo(() => {
    if (step) return step.arrows;
    if (advice) return advice.arrows.map((arrow): Arrow => ({ ...arrow, advised: true }));
    const attackers = battle ? (battle.outcome ? [] : battle.attackers) : picked;
    const routes = shortlist.flatMap(({ path }): Arrow[] => (path?.length ? [{ hexes: path, kind: "retreat" }] : []));
    return [
      ...pathArrows(news, log, counters),
      ...(target ? attackArrows(attackers, target, counters) : []),
      ...routes,
    ];
  }, [step, advice, battle, picked, shortlist, news, log, target, counters]);

  const onMap = counters.flatMap(({ hex }) => hex ?? []);
  const deploying = counters.some(
    (counter) =>
      !places.of(counter) &&
      !places.inTheAir(counter) &&
      (marks.canAct.includes(counter.id) || counter.id === prompt?.counter),
  );
  const inPlay = useRef(false);
  inPlay.current ||=
    Boolean(question ?? step ?? followed ?? battle) && !deploying && onMap.length >= (byTouch() ? 1 : FRONT);
  useLayoutEffect(() => {
    if (!inPlay.current) return;
    const selected = counters.find(({ id }) => id === prompt?.counter)?.hex ?? prompt?.hex ?? battle?.hex;
    const able = board.opening?.length ? [prompt?.counter, ...marks.canAct].flatMap((id) => placeOf(id) ?? []) : [];
    handle.current?.closeUp(selected ? [selected] : able.length > 0 ? able : onMap);
    // A board with a first view of its own keeps it for the first turn. A later one opens where things last happened.
    const latest = log.findLast(({ kind }) => kind === "combat")?.hexes;
    if (board.opening?.length && position.turn > 1 && latest) handle.current?.reveal(latest);
  }, [inPlay.current]);

  // The map follows a replay and a question that comes unbidden, but moves under a player who is selecting
  // only for a unit that can do nothing but go to some target.
  useLayoutEffect(() => {
    const called = prompt?.counter && prompt.choices.every(({ look }) => look === "target");
    if (bound) return handle.current?.reveal([bound]);
    if (picking && prompt.hex && onPhone()) return handle.current?.reveal(prompt.hex, MARGIN); // the card may have hidden it
    if (prompt?.tentative && prompt.box && byTouch()) return handle.current?.reveal([prompt.box]);
    if (prompt?.tentative && !called) return;
    const unbidden = question && (!question.ending || (question.suggested && question.onHex.size > 0));
    const asked = unbidden ? [...question.onHex.keys(), ...marks.canAct.map(placeOf)] : [];
    const about = [battle?.hex, prompt?.hex, prompt?.box, prompt?.across, origin];
    const shown = asked.length <= FEW_HEXES ? asked : about.some(Boolean) ? [] : [asked[asked.length >> 1]];
    const hexes = (step?.hexes ?? (called ? [...about, ...shown] : [...shown, ...about])).flatMap((hex) => hex ?? []);
    if (hexes.length > 0) handle.current?.reveal(places.inOneView(hexes), MARGIN);
  }, [step, prompt]);

  const advised = useMemo(() => {
    const all = [...(advice?.hexes ?? []), ...(advice?.counters.flatMap((id) => placeOf(id) ?? []) ?? [])];
    return [...new Set(all)].filter((place) => places.isOnTable(place));
  }, [advice]);
  useLayoutEffect(() => {
    if (advised.length > 0) handle.current?.reveal(places.inOneView(advised), MARGIN);
  }, [advised]);

  const taught = useTaughtPlaces(handle, !step);

  const followedHexes = [...(followed?.path ?? []), ...(followed?.hexes ?? [])];
  useLayoutEffect(() => {
    if (followedHexes.length > 0) handle.current?.reveal(places.inOneView(followedHexes), MARGIN);
  }, [followed?.number, followedHexes.join()]);

  const path = useMemo((): PathPreview | null => {
    if (previewed?.path?.length) return { hexes: previewed.path, cost: previewed.cost };
    const goal = previewed?.box ?? previewed?.hex ?? bound;
    const leaps = origin && goal && goal !== origin && (previewed?.look || previewed?.box || bound);
    return leaps ? { hexes: [origin, goal], flight: true } : null;
  }, [previewed, origin, bound]);

  const presses = useRef(0);
  /** The rim of a hex stands for the counter in it, and so does the whole hex while counters are hidden. */
  const withCounter = (point: MapPoint): MapPoint => {
    const here = counters.filter(({ hex }) => hex && hex === point.hex).map(({ id }) => id);
    return { ...point, counter: point.counter ?? here.find((id) => marks.canAct.includes(id)) ?? here[0] ?? null };
  };
  const click = (point: MapPoint | null) => {
    if (point && (point.pointer !== "mouse" || presses.current <= 1)) props.onClick(withCounter(point));
  };
  const countPresses = (event: MouseEvent) => {
    presses.current = event.detail;
  };
  const scans = useScansInPlay(game, props.pack);
  const pictureUrl = useMemo(() => (name: string) => api.pictureUrl(game, name), [game]);
  return (
    <div class="battlefield" inert={props.covered} onMouseDownCapture={countPresses} onClickCapture={props.onPress}>
      <MapView
        board={board}
        pictureUrl={pictureUrl}
        scans={scans}
        counters={counters}
        markers={position.markers}
        asked={prompt ?? null}
        pointedSide={previewed?.hex && previewed.across ? { hex: previewed.hex, across: previewed.across } : null}
        selected={step ? step.lines.find(({ path }) => path?.length)?.counters?.[0] : prompt?.counter}
        {...marks}
        picked={picked}
        picking={Boolean(prompt?.picks?.length || prompt?.companions?.length)}
        objectives={objectives}
        supply={props.supply}
        zones={props.zones}
        path={path}
        arrows={arrows}
        advised={advised.length > 0 ? advised : taught}
        battleHex={target}
        pulse={
          step ? { hexes: step.battleHex ? [step.battleHex] : step.hexes.slice(-1), key: step.logLength } : props.pulse
        }
        hideCounters={props.hideCounters}
        insets={props.insets}
        handle={handle}
        onHover={(point) => props.onHover(point && withCounter(point))}
        onClick={click}
      />
    </div>
  );
}
