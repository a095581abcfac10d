/** The game screen of a miniatures game: the open table in its frame. */
import "./skirmish.css";
import "./chances.css";
import "./forces.css";
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board, Counter, Line, Scale, Tabletop } from "../api/types";
import { Muster } from "../army/Muster";
import { type Table, TableContext } from "../game/context";
import { Frame } from "../game/Frame";
import { Places } from "../game/places";
import type { Session } from "../game/session";
import { useScreen } from "../game/useScreen";
import { useTaughtCamera } from "../lesson/pointing";
import { useLatest, useSetting, useStateFor } from "../parts/hooks";
import type { Pulse, TableHandle, TablePoint } from "../tabletop/props";
import { Battleground } from "./Battleground";
import { Controls, useStandRoster } from "./Controls";
import { scenesOf } from "./film";
import { Groups } from "./Groups";
import { NONE } from "./hands/hand";
import { KEYS } from "./keys";
import { cursorWords, OfferMenu, Tip } from "./Offers";
import { OrderCard } from "./OrderCard";
import { Previewer } from "./previews";
import { StandInspector } from "./StandInspector";
import { ToolBar } from "./ToolBar";
import { useAim } from "./useAim";
import { useAnswers } from "./useAnswers";
import { useBoard } from "./useBoard";
import { placesOf, useCamera } from "./useCamera";
import { useHand } from "./useHand";

const TURN_DEGREES = 15;

export function Skirmish({ session, first }: { session: Session; first: Board }) {
  const { view } = session.state.snapshot;
  const { side } = view;
  const board = useBoard(session, first);
  const tabletop = board.tabletop as Tabletop;
  const screen = useScreen(session, scenesOf, "Forces");
  const { position, prompt, live, setSheet } = screen;
  const scene = screen.replay.step;
  const field = position.field ?? null;
  const stands = useMemo(() => new Map(position.counters.map((counter) => [counter.id, counter])), [position.counters]);
  const previewer = useMemo(() => new Previewer(session), [session]);
  const answers = useAnswers(session, prompt);

  const handle = useRef<TableHandle>(null);
  const table = useCallback(() => handle.current, []);
  const [hover, setHover] = useState<TablePoint | null>(null);
  const [clicked, setClicked] = useState<{ id: string; during: unknown } | null>(null);
  const inspect = (id: string) => setClicked({ id, during: prompt });
  const inspected = (clicked?.during === prompt ? clicked?.id : (prompt?.counter ?? clicked?.id)) ?? null;
  const [pulse, setPulse] = useState<Pulse | null>(null);
  const [recalled, recall] = useStateFor<Line | null>(position, null);
  const [pointed, setPointed] = useStateFor<string | null>(prompt, null);
  const [detailed, setDetailed] = useSetting<boolean>("modifiers", false);
  const [models, setModels] = useSetting<string>("model-scale", "");
  const scale = tabletop.scales.find((each) => each.models === models) ?? null;
  const onScale = useLatest((chosen: Scale | null) => setModels(chosen?.models ?? ""));

  const { hand, instrument, instruments, setInstrument } = useHand({
    ...{ session, previewer, answers, tabletop, field, stands, live, hover, inspected, scale, table },
    onInspect: inspect,
    onScale,
  });
  const aim = useAim({ session, previewer, hand, hover, stance: stands.get(hand.viewer ?? "")?.stance });
  useCamera({
    table,
    tabletop,
    position,
    side,
    prompt,
    scene,
    followed: screen.followed,
    advice: screen.advising.advice,
  });
  useTaughtCamera(table, live);

  const find = useLatest((_: readonly string[], ids: readonly string[] = NONE, line?: Line) => {
    const shown = ids.map((id) => stands.get(id)?.stance?.carrier ?? id);
    const then = placesOf(line ? [line] : NONE, tabletop.depth);
    table()?.reveal(then.length > 0 ? then : shown);
    setPulse({ counters: shown, key: performance.now() });
    recall(then.length > 0 && line ? line : null);
    if (line && ids[0]) inspect(ids[0]);
  });
  const context = useMemo(
    (): Table => ({ board, places: new Places(board), openRule: (at) => setSheet({ name: "rules", at }), find }),
    [board],
  );

  /** From a list, where a stand is meant and never the ground under it. */
  const takeStand = useLatest((id: string) => {
    const stand = stands.get(id);
    inspect(id);
    find(NONE, [id]);
    if (hand.take) hand.take([id]);
    else if (stand?.side === side && !stand.spent && id !== prompt?.counter && answers.base?.asks_for === "unit")
      answers.select(id);
  });
  const takeGroup = useLatest((members: readonly Counter[]) => {
    const ids = members.filter(({ box }) => !box).map(({ id }) => id);
    find(NONE, ids);
    if (!instrument) hand.take?.(ids);
  });
  const roster = useStandRoster(view, answers, takeStand);
  const forces = useMemo(
    () => <Groups position={position} first={side} onGroup={takeGroup} onStand={takeStand} />,
    [position.counters, field, side],
  );

  const sets = [hand.tools ?? NONE, [...(hand.switches ?? NONE), ...aim.switches], instruments];
  const putAway = instrument && (() => setInstrument(null));
  const cancel = answers.warned ? answers.cancel : (aim.cancel ?? hand.cancel ?? putAway ?? answers.cancel);
  const turning = (degrees: number) => hand.turns && (() => aim.turn(degrees));
  const { ready } = answers;
  const { held } = aim;
  const muster = prompt?.handling?.muster;
  // A menu that was opened by the keyboard hands it back.
  const keyed = held?.point.pointer === "keyboard" && held.point.onTable ? held.point : null;
  useEffect(() => {
    if (!keyed) return;
    return () => {
      if (document.activeElement === document.body) table()?.moveCursor(keyed.at);
    };
  }, [keyed]);
  const play = (answer: string) => void (session.state.busy || session.act("answer", answer));

  return (
    <TableContext.Provider value={context}>
      <Frame
        screen={screen}
        asking={{ ...answers, cancel }}
        roster={roster}
        keys={{
          ...Object.fromEntries(sets.flat().map(({ key, press }) => [key, press])),
          ...hand.keys,
          enter: !muster && (aim.confirm ?? (ready && (() => answers.choose(ready)))),
          " ": !muster && aim.toggleHold,
          ",": turning(-TURN_DEGREES),
          ".": turning(TURN_DEGREES),
          "<": turning(-1),
          ">": turning(1),
          d: () => setDetailed(!detailed),
          g: answers.finishGroup,
        }}
        keyList={KEYS}
        controls={!muster && <Controls answers={answers} roster={roster} />}
        cards={
          !muster && (
            <OrderCard
              {...{ hand, stands, field, detailed }}
              pointed={hover?.counter && !held ? `unit:${hover.counter}` : pointed}
              answers={instrument ? null : answers}
              shown={aim.shown}
              onPoint={setPointed}
              onDetail={() => setDetailed(!detailed)}
            />
          )
        }
        forces={forces}
        inspector={
          <StandInspector
            stand={stands.get(hover?.counter ?? inspected ?? "")}
            stands={stands}
            side={side}
            onOrder={prompt && answers.order}
            onStand={takeStand}
            onLook={(id) => {
              inspect(id);
              setInstrument("look");
            }}
          />
        }
        floating={
          held && (!held.turning || held.point.pointer === "touch") ? (
            !hand.looks && (
              <OfferMenu
                aim={aim}
                at={held.point}
                onTurn={hand.turns ? (way) => aim.turn(way * TURN_DEGREES) : null}
                onAnswer={play}
                onPoint={setPointed}
              />
            )
          ) : (
            <Tip aim={aim} from={hand.viewer ? table()?.toClient(hand.viewer) : null} />
          )
        }
      >
        <Battleground
          {...{ screen, tabletop, stands, hand, aim, inspected, pulse, scale, handle, onScale }}
          covered={Boolean(muster)}
          recalled={recalled}
          onHover={(point) => setHover(point?.pointer === "touch" ? null : point)}
          onClick={(point) => {
            if (point.counter) inspect(point.counter);
            if (screen.sheet?.name === "correction") setSheet({ name: "correction", pointed: point });
            else aim.click(point);
          }}
        >
          <ToolBar sets={sets} />
          <section class="unseen" aria-label="Under the cursor" aria-live="polite" aria-atomic="true">
            {cursorWords(aim, stands)}
          </section>
        </Battleground>
        {muster && side && (
          <div class="mustering">
            <Muster key={side} game={view.game} terms={muster} side={side} onAnswer={play} />
          </div>
        )}
      </Frame>
    </TableContext.Provider>
  );
}
