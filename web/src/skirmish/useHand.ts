/** Which hand has the pointer: the one that the question calls for, unless the ruler or the look is out. */
import { useState } from "preact/hooks";
import type { Field, Scale, Tabletop } from "../api/types";
import type { Session } from "../game/session";
import type { TableHandle, TablePoint } from "../tabletop/props";
import { type Hand, NONE, type Stands, type Switch } from "./hands/hand";
import { looking } from "./hands/looking";
import { useDeploying } from "./hands/useDeploying";
import { useLandscaping } from "./hands/useLandscaping";
import { useMeasuring } from "./hands/useMeasuring";
import { useOrdering } from "./hands/useOrdering";
import type { Previewer } from "./previews";
import { playGesture } from "./useAim";
import type { Answers } from "./useAnswers";

type Instrument = "ruler" | "look";

interface Surroundings {
  session: Session;
  previewer: Previewer;
  answers: Answers;
  tabletop: Tabletop;
  field: Field | null;
  stands: Stands;
  /** The position on show is the one that previews are made of. */
  live: boolean;
  hover: TablePoint | null;
  /** The stand that was last clicked. */
  inspected: string | null;
  scale: Scale | null;
  table(): TableHandle | null;
  onInspect(id: string): void;
  onScale(scale: Scale | null): void;
}

export function useHand(around: Surroundings) {
  const { session, previewer, answers, tabletop, field, stands, live } = around;
  const { prompt } = answers;
  const { side } = session.state.snapshot.view;
  const [wanted, setInstrument] = useState<Instrument | null>(null);
  const instrument = wanted === "look" && !live ? null : wanted;
  const has = (tool: string) => (prompt?.handling?.tools?.some(({ id }) => id === tool) ? prompt : null);
  const [deploying, landscaping] = [has("place"), has("patch")];

  const hands = {
    order: useOrdering(answers, stands, side, around.table),
    deploy: useDeploying({
      prompt: deploying,
      side,
      stands,
      marks: field?.marks ?? NONE,
      previewer,
      onAnswer: (answer) => void session.act("answer", answer),
    }),
    terrain: useLandscaping(
      landscaping,
      tabletop,
      field?.key,
      (gesture) => void playGesture(session, previewer, gesture),
    ),
    ruler: useMeasuring({ ...around, on: instrument === "ruler" }),
    look: looking(around.inspected, stands, around.onInspect),
  };
  const hand: Hand = hands[instrument ?? (deploying ? "deploy" : landscaping ? "terrain" : "order")];

  const taking = (name: Instrument, label: string, key: string, hint: string): Switch => ({
    label,
    key,
    hint,
    on: instrument === name,
    press: () => setInstrument(instrument === name ? null : name),
  });
  const instruments = [
    taking("ruler", "Ruler", "m", "Measure in metres, and in inches on a real table"),
    ...(live && stands.size > 0 ? [taking("look", "Look", "v", "See what any stand sees, from any point")] : []),
  ];
  return { hand, instrument, instruments, setInstrument };
}
