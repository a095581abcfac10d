/** The army builder by itself, for a list to save, to print or to take into a later game. */
import { useEffect } from "preact/hooks";
import { Icon } from "../parts/Icon";
import { LOBBY_HREF } from "../router";
import { Builder } from "./Builder";
import { pageDraft } from "./drafts";

export function ArmyPage({ game }: { game: string }) {
  useEffect(() => {
    document.title = "Army builder · Wartable";
  }, []);
  return (
    <main class="army-page">
      <Builder game={game} draftKey={pageDraft(game)}>
        <a class="button" href={LOBBY_HREF}>
          <Icon name="back" /> Lobby
        </a>
        <h1>Army builder</h1>
      </Builder>
    </main>
  );
}
