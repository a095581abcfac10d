/** What a stored game's pack changes, for either player and for somebody who is invited. */
import { useEffect, useState } from "preact/hooks";
import type { Summary } from "../api/types";
import { Refusal } from "../lobby/Refusal";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { type Changed, changesIn } from "./api";
import { Changes } from "./Changes";
import "./packs.css";

export function GameChanges({ game, token, onClose }: { game: Summary; token?: string; onClose(): void }) {
  const [changes, setChanges] = useState<Changed[] | null>(null);
  const { busy, failure, run } = useRequest();
  const look = () => run(async () => setChanges(await changesIn(game.id, token)));
  useEffect(() => void look(), []);
  return (
    <Dialog title="What this game's pack changes" size="medium" onClose={onClose}>
      <p>
        “<bdi>{game.pack}</bdi>”, beside {game.title} as this server has it.
        {game.new_scenario && ` The scenario, “${game.scenario}”, is none of the game's own.`}
      </p>
      {busy && <p role="status">Comparing…</p>}
      <Refusal reason={failure} onRetry={look} />
      {changes && <Changes changes={changes} />}
    </Dialog>
  );
}
