import type { CatalogEntry } from "../api/types";

import { Banner } from "./Banner";
import { TableBanner } from "./TableBanner";

export function Masthead({ entry }: { entry: CatalogEntry | undefined }) {
  return (
    <header class="lobby-head">
      {entry?.open_table === true && <TableBanner sides={entry.sides} />}
      {entry?.open_table === false && <Banner game={entry.id} sides={entry.sides} />}
      <div class="lobby-name">
        <h1>Wartable</h1>
        <p>Every rule enforced. Every roll explained.</p>
      </div>
    </header>
  );
}
