import { address, catalogued, download, post, read, request } from "../api/client";
import type { components } from "../api/schema";
import { type Catalogue, type Draft, type Review, type Terms, wholeArmy } from "./lists";

type Schemas = components["schemas"];

/** A title's army routes. `played` is a stored game, whose own components and rulings are then used. */
export function quartermaster(game: string, played?: string) {
  const route = (path: string, name?: string) => address(`${catalogued(game)}/armies${path}`, { played, name });
  return {
    catalogue: () => read<Catalogue>(route("")),
    review: (draft: Draft) => post<Review>(route("/review"), draft),
    suggest: async (terms: Terms) => wholeArmy(await post<Schemas["ArmyList"]>(route("/suggest"), terms)),
    async load(file: File): Promise<Draft> {
      const sent = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file };
      const { army, terms } = await read<Schemas["Draft"]>(route("/import", file.name), sent);
      return { army: wholeArmy(army), terms };
    },
    async save(draft: Draft): Promise<void> {
      const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(draft) };
      download(await (await request(route("/export"), sent)).blob(), `${draft.army.name.trim() || "Army"}.csv`);
    },
  };
}

export type Quartermaster = ReturnType<typeof quartermaster>;
