export function OddsPage(_: { game: string; pack?: string }) {
  return null;
}
