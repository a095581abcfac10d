/** Each key, and what it does. */
export type KeyList = readonly (readonly [string, string])[];

/** The keys that the frame binds, around those of the map or the open table. */
export function keyList(own: KeyList): KeyList {
  return [
    ["N, P", "Next or previous unit that can act; in a replay, step on or back"],
    ["S", "Skip this unit"],
    ...own,
    ["+, −, 0", "Zoom in, zoom out, show everything"],
    ["J", "Jump to the answers beside the map; Tab goes on from there"],
    ["E", "End the phase"],
    ["I", "Advise me; again, play the advice"],
    ["0 to 9, Q", "With dice typed in by hand: the face that came up; roll for me"],
    ["U, Ctrl-Z", "Undo"],
    ["A", "Undo all"],
    ["H", "Hide or show the counters"],
    ["L", "Hide or show the side panel"],
    ["C, R", "Charts, rules"],
    ["/", "Chat, in a game with somebody elsewhere"],
    ["?", "This list"],
  ];
}
