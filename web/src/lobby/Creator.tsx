/** What a hosted server asks of whoever starts or imports a game, and what it gives them. */
import { useRef, useState } from "preact/hooks";
import type { Credentials } from "../api/client";
import { uniqueId } from "../api/http";
import { holderOf, keyring } from "../api/keyring";
import type { Service, Started } from "../api/types";
import { useSetting } from "../parts/hooks";
import { gameHref } from "../router";
import { peopleOf } from "./seats";

const LONGEST_PLAYER_NAME = 40;

export function PlayerName({ value, onChange }: { value: string; onChange(name: string): void }) {
  return (
    <label>
      Your name (optional)
      <input
        type="text"
        autocomplete="nickname"
        value={value}
        maxLength={LONGEST_PLAYER_NAME}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A header can hold only ASCII, and so can a key. */
const sendable = (key: string) => key.trim().replace(/[^!-~]/g, "?");

/** What this browser gave the last time, for a page that has no form to ask in. */
export function rememberedCreator({ hosted, key_needed }: Service): { player: string; key?: string } {
  const remembered = (name: string) => {
    try {
      return `${JSON.parse(localStorage.getItem(`wartable.${name}`) ?? '""')}`;
    } catch {
      return "";
    }
  };
  const key = key_needed ? sendable(remembered("creation-key")) : undefined;
  return { player: hosted ? remembered("player").trim() : "", key };
}

/** Keeps a new game's links, if it has any, and opens it. `seat` is the creator's side. */
export function enter(game: Started, seat?: string): void {
  const { id, links } = game;
  const holder = links ? holderOf(links.invitation && seat ? [seat] : peopleOf(game)) : undefined;
  if (links && holder) {
    const given = { invitation: links.invitation ?? undefined, spectator: links.spectator };
    const name = game.name || game.title;
    const ticket = keyring.keep({ game: id, holder, role: "seat", token: links.seat, name, ...given });
    keyring.amend(ticket, { welcome: true });
  }
  location.hash = gameHref(id, holder);
}

export function useOperatorKey(needed: boolean) {
  const [accepted, setAccepted] = useSetting<string>("creation-key", "");
  const [key, setKey] = useState(accepted);
  const keyField = needed && (
    <label title="Only people who have it can start games here. An invitation needs none.">
      Key, from this server's operator
      <input type="password" required value={key} onInput={(event) => setKey(event.currentTarget.value)} />
    </label>
  );
  const sent = needed ? sendable(key) : undefined;
  /** The server has taken the key, so it is remembered. */
  const accept = () => needed && setAccepted(key);
  return { sent, keyField, accept };
}

export function useCreator({ hosted, key_needed }: Service) {
  const [player, setPlayer] = useSetting<string>("player", "");
  const { sent, keyField, accept } = useOperatorKey(key_needed);
  const requests = useRef(new Map<string, string>()).current;
  return {
    key: sent,
    keyField,
    accept,
    player: hosted ? player.trim() : "",
    /** Asking for the same again, after a reply that was lost, makes no second game. */
    credentials(wanted: object): Credentials {
      const terms = JSON.stringify(wanted);
      const request = requests.get(terms) ?? uniqueId();
      requests.set(terms, request);
      return { request, key: sent };
    },
    fields: hosted && (
      <>
        <PlayerName value={player} onChange={setPlayer} />
        {keyField}
      </>
    ),
    enter(game: Started, seat?: string): void {
      requests.clear();
      accept();
      enter(game, seat);
    },
  };
}
