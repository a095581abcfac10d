/** The army builder, as the answer to a game's muster question. */
import { useMemo } from "preact/hooks";
import { addressed } from "../router";
import { Builder } from "./Builder";
import { musterDraft, pageDraft, storedDraft } from "./drafts";
import type { Army, Terms } from "./lists";

interface MusterProps {
  /** The title's id. */
  game: string;
  terms: Terms;
  side: string;
  onAnswer(answer: string): void;
}

export function Muster({ game, terms, side, onAnswer }: MusterProps) {
  const played = addressed().game;
  const spare = useMemo(() => storedDraft(pageDraft(game))?.army, [game]);
  const onField = (army: Army) => onAnswer(`army:${JSON.stringify(army)}`);
  return (
    <Builder game={game} draftKey={musterDraft(played ?? game, side)} muster={{ played, side, terms, spare, onField }}>
      <h2>{side}'s army</h2>
    </Builder>
  );
}
