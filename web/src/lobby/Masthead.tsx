import type { CatalogEntry } from "../api/types";
import { Banner } from "./Banner";
import { TableBanner } from "./TableBanner";

export function Masthead({ entry }: { entry: CatalogEntry | undefined }) {
  return (
    <header class="lobby-head">
      {entry &&
        (entry.open_table ? <TableBanner sides={entry.sides} /> : <Banner game={entry.id} sides={entry.sides} />)}
      <div>
        <h1>Wartable</h1>
        <p>Every rule enforced. Every roll explained.</p>
      </div>
    </header>
  );
}
