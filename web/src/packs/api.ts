/** The routes of packs. `key` is the operator's, on a server that has one. */
import { catalogued } from "../api/client";
import { bearing, download, json, request, stored, Unkept } from "../api/http";
import type { components } from "../api/schema";
import type { CatalogEntry } from "../api/types";
import type { Files, KeptPack } from "./shelf";

type Schemas = components["schemas"];

export type Changed = Schemas["Changed"];
export type PackReview = Schemas["PackReview"];
export type Form = "xlsx" | "zip";
export type Paper = "a4" | "letter" | "poster";

/** As base64, this fills a request. */
const MOST_MIB = 6;
/** On a hosted server a pack may wait its turn. */
const PATIENCE_MS = 120_000;

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Unkept(`${file.name} cannot be read. If it is a folder, zip it first.`));
    reader.readAsDataURL(file);
  });
}

async function encoded(files: readonly File[]): Promise<Record<string, string>> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MIB * 2 ** 20)
    throw new Unkept(`That is too large: the limit is ${MOST_MIB} MiB for the files of one upload.`);
  const twin = files.find((file, at) => files.findIndex(({ name }) => name === file.name) !== at);
  if (twin) throw new Unkept(`Two of these files are called ${twin.name}. Zip them in their folders.`);
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await base64(file)])));
}

export function packRoutes({ id, title }: CatalogEntry, key: string | undefined, onAccepted: () => void) {
  const send = (path: string, body: object) =>
    request(catalogued(id) + path, bearing(key, { ...json(body), signal: AbortSignal.timeout(PATIENCE_MS) }));
  const save = async (reply: Response, name: string) => download(await reply.blob(), name);
  return {
    async check(pack: Files, picked: readonly File[] = []): Promise<PackReview> {
      const reply = await send("/packs/check", { pack, uploads: await encoded(picked) });
      onAccepted();
      return reply.json();
    },
    download: async (form: Form, pack?: KeptPack) =>
      save(await send("/packs/export", { pack: pack?.files, form }), `${pack?.name ?? title}.${form}`),
    print: async (paper: Paper, scenario: string, pack?: KeptPack) =>
      save(await send("/print", { pack: pack?.files, scenario, paper }), `${pack?.name ?? title}.pdf`),
  };
}

export type PackRoutes = ReturnType<typeof packRoutes>;

/** How a stored game's components differ from the server's own. An invitation's token will do. */
export async function changesIn(game: string, token: string | undefined): Promise<Changed[]> {
  return (
    await request(`${stored(game)}/changes`, bearing(token, { signal: AbortSignal.timeout(PATIENCE_MS) }))
  ).json();
}
