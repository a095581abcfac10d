/** The army builder, as the answer to a game's muster question. */
import { useMemo } from "preact/hooks";
import { addressed } from "../router";
import { Builder } from "./Builder";
import { draftsOf, musterDraft, pageDraft, storedDraft } from "./drafts";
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
  const key = musterDraft(played ?? game, side);
  // Once the other side has bought at this screen, the builder's list may be the one that it fielded in secret.
  const spare = useMemo(
    () => (draftsOf(played ?? game).every((each) => each === key) ? storedDraft(pageDraft(game))?.army : undefined),
    [key],
  );
  const onField = (army: Army) => onAnswer(`army:${JSON.stringify(army)}`);
  return (
    <Builder game={game} draftKey={key} muster={{ played, side, terms, spare, onField }}>
      <h2>{side}'s army</h2>
    </Builder>
  );
}
