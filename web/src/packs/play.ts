/** From a kept pack to a game. */
import { api } from "../api/client";
import { isStranger, uniqueId } from "../api/http";
import { enter, rememberedCreator } from "../lobby/Creator";
import { propose } from "../lobby/proposal";
import { HOT_SEAT, seating } from "../lobby/seats";
import type { KeptPack } from "./shelf";

/** Opens the lobby's form on one of the pack's scenarios, for whoever wants to choose seats and options. */
export function proposePack(pack: KeptPack, scenario: string): void {
  propose({ game: pack.game, scenario, options: {}, pack: pack.id });
}

/**
 * Starts a scenario and opens its board: against the staff if `seat` names a side, and otherwise hot-seat. A server
 * that wants a key which this browser has not been given is left to the lobby's form. Any other refusal is thrown.
 */
export async function playPack(pack: KeptPack, scenario: string, seat?: string): Promise<void> {
  const [service, catalog] = await Promise.all([api.service(), api.catalog()]);
  const sides = catalog.find(({ id }) => id === pack.game)?.sides.map(({ name }) => name) ?? [];
  const players = seating(sides.length, seat ? sides.indexOf(seat) : HOT_SEAT, "staff");
  const seats = Object.fromEntries(sides.map((side, index) => [side, players[index] ?? ""]));
  const { player, key } = rememberedCreator(service);
  const wanted = { game: pack.game, scenario, pack: pack.files, pack_name: pack.name, seats, seat, player };
  try {
    enter(await api.create({ ...wanted, hot_seat: !seat }, { key, request: uniqueId() }), seat);
  } catch (error) {
    if (!isStranger(error)) throw error;
    proposePack(pack, scenario);
  }
}
