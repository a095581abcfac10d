/** The map, marked up with the question, the battle or the step of a replay. */
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { api } from "../api/client";
import type { Choice, Line, Position } from "../api/types";
import { type Arrow, type Insets, type MapHandle, type MapPoint, MapView, type Pulse } from "../map/MapView";
import { highlights } from "../question/sorting";
import type { Answering } from "../question/useAnswering";
import { attackArrows, pathArrows, type Step } from "../replay/film";
import { useTable } from "./context";

/** A question about more hexes than this is not fitted into view. */
const FEW_HEXES = 24;
/** With this many counters on the map, play opens close up on them and not on the whole play area. */
const FRONT = 12;

interface BattlefieldProps {
  game: string;
  position: Position;
  answering: Answering;
  previewed: Choice | null;
  step: Step | null;
  /** Lines that are new to the player, and the log that they belong to. */
  news: readonly Line[];
  log: readonly Line[];
  pulse: Pulse | null;
  hideCounters: boolean;
  insets: Insets;
  handle: RefObject<MapHandle | null>;
  onHover(point: MapPoint | null): void;
  onClick(point: MapPoint): void;
}

export function Battlefield(props: BattlefieldProps) {
  const { game, position, answering, previewed, step, news, log, handle } = props;
  const { board } = useTable();
  const { question, base, toggled, shortlist } = answering;
  const { counters, battle } = position;
  const prompt = question?.prompt;
  const target = step ? step.battleHex : (battle?.hex ?? (prompt?.picks?.length ? prompt.hex : null));

  const marks = useMemo(() => {
    const picks = question?.prompt.picks?.flatMap(({ counter }) => counter ?? []) ?? [];
    return {
      highlights: question ? highlights(question, counters) : [],
      hexsides: question?.hexsides.map(({ hex, across }) => ({ hex: hex ?? "", across: across ?? "" })) ?? [],
      canAct: [
        ...new Set([
          ...(question?.onCounter.keys() ?? []),
          ...picks,
          ...(question?.onHex.size ? [] : (base?.onCounter.keys() ?? [])),
        ]),
      ],
    };
  }, [question, base, counters]);
  const picked = useMemo(() => toggled.flatMap((index) => prompt?.picks?.[index]?.counter ?? []), [toggled, prompt]);

  const arrows = useMemo(() => {
    if (step) return step.arrows;
    const attackers = battle ? (battle.outcome ? [] : battle.attackers) : picked;
    const routes = shortlist.flatMap(({ path }): Arrow[] => (path?.length ? [{ hexes: path, kind: "retreat" }] : []));
    return [...pathArrows(news, log), ...(target ? attackArrows(attackers, target, counters) : []), ...routes];
  }, [step, battle, picked, shortlist, news, log, target, counters]);

  const onMap = counters.flatMap(({ hex }) => hex ?? []);
  const deploying = counters.some(
    ({ id, hex }) => hex === null && (marks.canAct.includes(id) || id === prompt?.counter),
  );
  const inPlay = useRef(false);
  inPlay.current ||= Boolean(question ?? step) && !deploying && onMap.length >= FRONT;
  useLayoutEffect(() => {
    if (!inPlay.current) return;
    const selected = counters.find(({ id }) => id === prompt?.counter)?.hex ?? prompt?.hex;
    handle.current?.closeUp(selected ? [selected] : onMap);
  }, [inPlay.current]);

  // The map follows a replay and a question that comes unbidden, but never moves under a player who is selecting.
  useLayoutEffect(() => {
    if (prompt?.tentative) return;
    const hexOf = (id: string | null | undefined) => counters.find((counter) => counter.id === id)?.hex;
    const asked = question && !question.ending ? [...question.onHex.keys(), ...marks.canAct.map(hexOf)] : [];
    const about = [battle?.hex, prompt?.hex, prompt?.across, hexOf(prompt?.counter)];
    const hexes = (step?.hexes ?? [...about, ...(asked.length > FEW_HEXES ? [] : asked)]).flatMap((hex) => hex ?? []);
    if (hexes.length > 0) handle.current?.reveal(hexes);
  }, [step, question]);

  const presses = useRef(0);
  /** The rim of a hex stands for the counter in it, and so does the whole hex while counters are hidden. */
  const withCounter = (point: MapPoint): MapPoint => {
    const here = counters.filter(({ hex }) => hex === point.hex).map(({ id }) => id);
    return { ...point, counter: point.counter ?? here.find((id) => marks.canAct.includes(id)) ?? here[0] ?? null };
  };
  const click = (point: MapPoint | null) => {
    if (point && (point.pointer !== "mouse" || presses.current <= 1)) props.onClick(withCounter(point));
  };
  const countPresses = (event: MouseEvent) => {
    presses.current = event.detail;
  };
  const pictureUrl = useMemo(() => (name: string) => api.pictureUrl(game, name), [game]);
  return (
    <div class="battlefield" onMouseDownCapture={countPresses}>
      <MapView
        board={board}
        pictureUrl={pictureUrl}
        counters={counters}
        markers={position.markers}
        selected={step ? step.lines.find(({ path }) => path?.length)?.counters?.[0] : prompt?.counter}
        {...marks}
        picked={picked}
        path={previewed?.path?.length ? { hexes: previewed.path, cost: previewed.cost } : null}
        arrows={arrows}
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
