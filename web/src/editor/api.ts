/** The editor's shapes, and its routes. */
import { api, catalogued } from "../api/client";
import { bearing, json, request } from "../api/http";
import type { components } from "../api/schema";
import { rememberedCreator } from "../lobby/Creator";

type Schemas = components["schemas"];

export type Appearance = Schemas["Appearance"];
export type Blankness = Schemas["Blankness"];
export type Brush = Schemas["Brush"];
export type Detail = Schemas["Detail"];
export type Draft = Schemas["ScenarioDraft"];
export type DraftGroup = Schemas["DraftGroup"];
export type DraftPack = Schemas["DraftPack"];
export type DraftPatch = Schemas["DraftPatch"];
export type DraftSheet = Schemas["DraftSheet"];
export type DraftUnit = Schemas["DraftUnit"];
export type Fault = Schemas["DraftFault"];
export type Opened = Schemas["DraftOpened"];
export type Origin = Schemas["DraftOrigin"];
export type Palette = Schemas["Palette"];
export type Template = Schemas["Template"];
export type Values = Draft["settings"];
export type Value = Values[string];

/** The server asks only whether a sheet still has its relief, and a pack's own is long. */
const light = (draft: Draft): Draft => ({
  ...draft,
  sheets: draft.sheets?.map((each) => ({ ...each, sheet: { ...each.sheet, relief: each.sheet.relief.slice(0, 40) } })),
});

export function draftRoutes(game: string) {
  let service: ReturnType<typeof api.service> | undefined;
  async function send(path: string, body: unknown): Promise<Response> {
    service = service?.catch(() => api.service()) ?? api.service();
    return request(catalogued(game) + path, bearing(rememberedCreator(await service).key, json(body)));
  }
  const ask = async <T>(path: string, body: unknown): Promise<T> => (await send(`/drafts${path}`, body)).json();
  return {
    open: (origin: Origin, blank?: Blankness) => ask<Opened>("", { origin, blank }),
    appearance: (origin: Origin, draft: Draft) => ask<Appearance>("/appearance", { origin, draft: light(draft) }),
    pack: (origin: Origin, draft: Draft, name: string) =>
      ask<DraftPack>("/pack", { origin, draft: light(draft), name }),
    faults: (origin: Origin, draft: Draft) => ask<Schemas["DraftVerdict"]>("/faults", { origin, draft: light(draft) }),
    archive: async (pack: Record<string, string>) => (await send("/packs/export", { pack, form: "zip" })).blob(),
  };
}

export type DraftRoutes = ReturnType<typeof draftRoutes>;
