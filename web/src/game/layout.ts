/** How much of the table's width the side column covers: none on a phone. The figures are those of game.css. */
export const columnPx = (): number => (innerWidth <= 700 ? 0 : 352);
