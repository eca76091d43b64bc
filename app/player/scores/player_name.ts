import { InputError } from "../../../engine/errors.ts";

/** The most characters in a name, counted as a reader would. */
export const MAX_PLAYER_NAME = 14;
/** Room for fourteen of the longest emoji. Without it, accents could be piled up without end. */
const MAX_CODE_UNITS = 256;

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;

/** The characters of a name as a reader counts them: a letter with its accents is one. */
export function charactersOf(name: string): string[] {
  return Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
}

/** The name as it is kept: trimmed, without control characters, and cut to length. */
export function cleanName(name: string): string {
  const visible = name.slice(0, MAX_CODE_UNITS).replace(UNPRINTABLE, "").normalize().trim();
  return charactersOf(visible).slice(0, MAX_PLAYER_NAME).join("").trimEnd();
}

/** Reads a name given as an option, refusing one that `cleanName` would have to cut. */
export function parseName(text: string): string {
  const name = cleanName(text);
  if (name !== "" && name === text.normalize().trim()) return name;
  throw new InputError(`must be 1 to ${MAX_PLAYER_NAME} characters, and no control characters`);
}

/**
 * Whether a name is one character, perhaps repeated. That is more likely a mistyped command than a
 * name.
 */
export function isStrayKey(name: string): boolean {
  return /^([!-~])\1*$/.test(name);
}
