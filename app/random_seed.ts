/** A seed that is unlikely to have been played before. */
export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** A seed of 53 random bits: too many for an agent to try them all. */
export function secretSeed(): number {
  return Number(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
}
