import { catalogued } from "../api/client";
import { address, download, json, upload } from "../api/http";
import { keyring } from "../api/keyring";
import { requestAs } from "../api/links";
import type { components } from "../api/schema";
import { type Catalogue, type Draft, type Review, type Terms, wholeArmy } from "./lists";

type Schemas = components["schemas"];

/** A title's army routes. `played` is a stored game, whose own components and rulings are then used. */
export function quartermaster(game: string, played?: string) {
  const send = (path: string, init?: RequestInit, name?: string) =>
    requestAs(
      played ? keyring.of(played) : undefined,
      address(`${catalogued(game)}/armies${path}`, { played, name }),
      init,
    );
  const ask = async <T>(...sent: Parameters<typeof send>): Promise<T> => (await send(...sent)).json();
  return {
    catalogue: () => ask<Catalogue>(""),
    review: (draft: Draft) => ask<Review>("/review", json(draft)),
    suggest: async (terms: Terms) => wholeArmy(await ask<Schemas["ArmyList"]>("/suggest", json(terms))),
    async load(file: File): Promise<Draft> {
      const { army, terms } = await ask<Schemas["Draft"]>("/import", upload(file), file.name);
      return { army: wholeArmy(army), terms };
    },
    async save(draft: Draft): Promise<void> {
      download(await (await send("/export", json(draft))).blob(), `${draft.army.name.trim() || "Army"}.csv`);
    },
  };
}

export type Quartermaster = ReturnType<typeof quartermaster>;
