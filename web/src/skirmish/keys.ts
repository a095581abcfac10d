import { keyList } from "../game/keys";

export const KEYS = keyList([
  ["Arrows", "Move the cursor; with Alt, finely; with Shift, pan"],
  ["[, ]", "Put the cursor on the previous or next stand, the targets first"],
  ["K", "Jump to the next of the places that the computer would consider"],
  ["1 to 9", "Choose a tool"],
  ["W, Shift-click", "Go by way of a point. Backspace takes the last one away"],
  ["F, Ctrl-click", "Choose the facing as well"],
  [", and .", "Turn left or right by 15 degrees; with Shift, by one"],
  ["B, Shift-drag", "Drag a box round stands"],
  ["X, Alt", "Switch snapping to roads, crests and cover"],
  ["Space", "Hold the preview under the pointer; pause or play a replay"],
  ["Enter", "Click under the cursor. With no cursor showing, press the filled button"],
  ["D", "Show or hide the modifiers"],
  ["G", "Finish the group that is acting"],
  ["M, V", "The ruler; look from a stand"],
  ["Delete", "Remove the selected piece of terrain"],
  ["Esc", "Put the cursor away, dismiss a message, drop what is half decided or the selection, or skip a replay"],
]);
