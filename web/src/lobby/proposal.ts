/** A game that another page asks the lobby to fill its form in for. */
import type { Setting } from "../api/types";
import { LOBBY_HREF } from "../router";

export interface Proposal {
  game: string;
  scenario: string;
  options: Record<string, Setting>;
  /** The id of a kept pack. */
  pack?: string;
}

let waiting: Proposal | undefined;

export function propose(proposal: Proposal): void {
  waiting = proposal;
  location.hash = LOBBY_HREF;
}

export function takeProposal(): Proposal | undefined {
  const proposal = waiting;
  waiting = undefined;
  return proposal;
}
