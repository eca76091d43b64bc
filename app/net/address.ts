import { InputError, orUndefined } from "../../engine/errors.ts";

export const USUAL_PORT = 4711;

const CODE_LENGTH = { min: 8, max: 64 };
/** No two of these look alike. With 32 of them, a random byte picks each equally often. */
const CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";

/** A text that nobody can guess: five random bits a character. */
export function randomCode(length = CODE_LENGTH.min): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => CODE_LETTERS[byte % CODE_LETTERS.length]).join("");
}

/** Reads a code. Its case never matters. */
export function parseCode(text: string): string {
  const { min, max } = CODE_LENGTH;
  const code = text.trim().toLowerCase();
  if (/^[a-z0-9_-]*$/.test(code) && code.length >= min && code.length <= max) return code;
  throw new InputError(`must be ${min} to ${max} letters, digits, - or _`);
}

/** Reads `HOST:PORT/CODE`, a link, or the whole command to join. Gives the link. */
export function parseAddress(text: string): URL {
  const address = text.trim().replace(/^.*--join[\s=]+/, "").replace(/^ws(?=s?:\/\/)/i, "http");
  const isLink = address.includes("://");
  const url = orUndefined(() => new URL(isLink ? address : `http://${address}`));
  const code = url && orUndefined(() => parseCode(url.pathname.replace(/^\/|\/$/g, "")));
  if (url === undefined || code === undefined || !/^https?:$/.test(url.protocol)) {
    throw new InputError("must be HOST:PORT/CODE or a link, as the host's screen shows them");
  }
  if (!isLink && !/:\d+\//.test(address)) url.port = String(USUAL_PORT);
  return new URL(`/${code}`, url.origin);
}

/** The hosts by which others may reach a server that listens on `listen`, the likeliest first. */
export function hostsFor(listen: string, ownAddresses: () => readonly string[]): string[] {
  if (listen !== "0.0.0.0" && listen !== "::") {
    return [listen.includes(":") ? `[${listen}]` : listen];
  }
  // Home networks come before offices and VPNs, and those before the ranges that containers use.
  const ranks = [/^192\.168\./, /^10\./, /^(?!172\.)/, /^172\./];
  const rank = (address: string): number => ranks.findIndex((form) => form.test(address));
  const usable = ownAddresses().filter((own) => !own.includes(":") && !own.startsWith("169.254."));
  const others = usable.filter((own) => !isLoopback(own)).sort((a, b) => rank(a) - rank(b));
  return others.length > 0 ? others : ["127.0.0.1"];
}

/** Whether only this computer can reach the address. */
export function isLoopback(address: string): boolean {
  return address.startsWith("127.") || address === "::1";
}
