export function EditorPage(_: { game: string; pack?: string }) {
  return null;
}
