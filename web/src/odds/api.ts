/** A title's odds routes, with a kept pack or with the game's own components. */
import { api, catalogued } from "../api/client";
import { bearing, json, read } from "../api/http";
import type { components } from "../api/schema";
import { rememberedCreator } from "../lobby/Creator";
import type { KeptPack } from "../packs/shelf";

type Schemas = components["schemas"];
export type Forms = Schemas["OddsForms"];
export type Form = Schemas["OddsForm"];
export type Input = Schemas["OddsInput"];
export type Question = Omit<Schemas["OddsRequest"], "pack">;
export type Reckoning = Schemas["Reckoning"];
export type Spread = Schemas["Spread"];
export type Cast = Schemas["Cast"];

export async function calculator(game: string, kept?: KeptPack) {
  // The pack goes with every tap, and its maps and scenarios, which lie in folders, would only weigh it down.
  const pack = Object.fromEntries(Object.entries(kept?.files ?? {}).filter(([name]) => !name.includes("/")));
  const key = kept && rememberedCreator(await api.service()).key;
  const ask = <T>(path: string, body: object) =>
    read<T>(`${catalogued(game)}/odds${path}`, bearing(key, json({ ...body, pack })));
  return { ...(await ask<Forms>("/forms", {})), reckon: (question: Question) => ask<Reckoning>("", question) };
}

export type Calculator = Awaited<ReturnType<typeof calculator>>;
