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
  stealth_fighter: mirrored("52,0 38,5 22,7 19,11.5 8,14 -14,36 -21,36 -30,14 -44,25 -50,23 -52,14 -42,6 -46,3 -41,0"),
  flying_wing: mirrored("30,0 -12,46 -20,40 -7,24 -19,13 -12,7 -21,0"),
  ground_attack: mirrored(
    "48,0 44,3.6 14,5 11,41 -1,42 -7,5 -11,5 -11,13 -27,13 -27,4 -36,3 -36,16 -32,19 -48,19 -46,16 -46,2 -50,0",
  ),
  weasel: mirrored(
    "52,0 42,3.4 24,5 10,10 3,17 20,17 25,18.6 20,20.4 0,20.4 -12,34 2,34 2,38 -23,38 -21,9 -30,8 -41,20 -47,20 -46,4 -42,0",
  ),
  cv:
    "M-58 0H36Q50-1 61-9V-3L48 16H-52L-54 6L-58 5ZM-20 0V-10H-17V-17H-11V-22H-8V-29H-6V-22H-3V-15H3V-9H7V0Z" +
    "M-52-2V-9L-48-5H-38L-33-2ZM15-2V-9L19-5H28L33-2Z",
  cvn:
    "M-60-1H61V3L53 6L47 16H-53L-55 6L-60 4ZM-32-1V-10H-35V-15H-29V-20H-26V-23H-30V-25H-26V-30H-24V-25H-20V-23H-24V-20H-20V-15H-14V-10H-17V-1Z" +
    "M-8-3V-10L-4-6H5L10-3ZM14-3V-10L18-6H27L32-3ZM36-3V-10L40-6H49L54-3ZM-58-3V-10L-54-6H-45L-40-3Z",
  sag: "M-58 6H-38V-1H-24L-23-11H-15L-13-1H-8L-7-13H0L1-4H4L6-14H9L10-21H6V-23H10.5L11-30H13L13.5-23H18V-21H14L15-14H23L26 3H34L35-3H41L42-2L51-5V-3.5L43 0V2L61-1L48 16H-55Z",
  amph:
    "M-58 0H-30V-11H-22L-21-20H-13L-12-11H0L3-26H5V-30H7V-26H9L12-15H25L28-3H61L49 16H-56V11H-44V5H-58Z" +
    "M-55-9H-37V-7.5H-45V-6L-40-5V-2H-48L-56-5V-6H-47V-7.5H-55Z",
  attack_helicopter:
    "M-30-19H58V-16H16V-11H22L30-8L42 0L52 4L54 9L44 12H34V15H38V18H26V15H30V12H4L-10 7L-48 3L-51 9H-55L-54 1L-60-16H-54L-46-3L-8-5L-2-11H11V-16H-30Z" +
    "M9-24H18V-19H9Z",
  task_force:
    "M-58 2H60V6L53 8L46 21H-50L-53 9L-58 7ZM-16 2V-9H-12V-15H-7V-20H-5V-25H-10V-27H-5V-33H-3V-27H2V-25H-3V-20H1V-15H8V-10H5V2Z" +
    "M22 0V-8L27-4H38L43-1V0ZM-50 0V-8L-45-4H-34L-29-1V0Z",
};
