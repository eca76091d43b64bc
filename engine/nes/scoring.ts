/**
 * The level after `rows` more lines. At every tenth line the cartridge compares it with the lines'
 * decimal digits. It goes by the sign of a difference of two bytes, so the level sticks at 235 for
 * 810 lines, and after 255 comes 0.
 * @param isUnbounded Compares whole numbers instead, so that the level never sticks.
 */
export function levelAfter(
  level: number,
  lines: number,
  rows: number,
  isUnbounded = false,
): number {
  let reached = level;
  for (let tens = Math.floor(lines / 10) + 1; 10 * tens <= lines + rows; tens++) {
    const goal = 16 * Math.floor(tens / 10) + tens % 10;
    if (isUnbounded) reached += Number(reached < goal);
    else if (reached - goal & 0x80) reached = reached + 1 & 0xff;
  }
  return reached;
}

/**
 * The score with a soft drop's points, `pushed` - 1, added as the cartridge does it:
 * in binary, to the two lowest decimal digits.
 */
export function withSoftDropPoints(score: number, pushed: number): number {
  if (pushed < 2) return score;
  const digits = score % 100;
  const sum = 16 * Math.floor(digits / 10) + digits % 10 + pushed - 1;
  const value = 10 * Math.floor(sum / 16) + sum % 16;
  return score - digits + (value >= 100 ? value - value % 10 : value);
}
