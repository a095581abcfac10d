/** Aircraft from above and ships from the side, as path data around (0, 0), about 100 long and heading right. */

/** A whole plan from the points of one half, nose first. */
function mirrored(half: string): string {
  const points = half.split(" ");
  return `M${[...points, ...points.map((point) => point.replace(",", ",-")).reverse()].join("L")}Z`;
}

export const SILHOUETTES: Record<string, string> = {
  tactical: mirrored("48,0 44,2.6 36,4.6 24,5.6 16,7 -14,37 -23,38 -10,7.5 -27,5.6 -41,18 -47,18 -41,4 -46,3"),
  advanced: mirrored(
    "53,0 44,2.8 32,4.6 22,5 20,9 6,12 -17,35 -9,35.5 -9,37 -27,37 -24,12 -31,12 -43,23 -50,22 -46,9 -41,8 -45,6.5 -45,2 -40,0",
  ),
  naval_air: mirrored(
    "51,0 43,3 32,4.8 21,5.2 19,9.5 2,17 -9,39 -16,39 -13,16 -18,11.5 -28,11.5 -42,22 -48,21 -43,10 -46,8.5 -46,4 -39,3 -44,0",
  ),
  strategic: mirrored(
    "50,0 47,2.4 41,3.6 24,3.8 16,12 23,12 23,16.5 12,16.5 4,25 11,25 11,29.5 0,29.5 -13,43 -20,43 -3,15 3,3.8 -31,3 -43,16 -48,16 -45,2 -51,0",
  ),
  task_force:
    "M-58 2H60V6L53 8L46 21H-50L-53 9L-58 7ZM-16 2V-9H-12V-15H-7V-20H-5V-25H-10V-27H-5V-33H-3V-27H2V-25H-3V-20H1V-15H8V-10H5V2Z" +
    "M22 0V-8L27-4H38L43-1V0ZM-50 0V-8L-45-4H-34L-29-1V0Z",
};
