import { needs } from "./needs.ts";

/**
 * A file of the reference vectors that may lie beside the checkout, such as `nes/cases.jsonl`.
 * `ignore` is true where it is absent.
 */
export function vectors(name: string) {
  const url = new URL(`../../../shared/vectors/${name}`, import.meta.url);
  return {
    url,
    ignore: needs("read").ignore || !exists(url),
    read: () => Deno.readTextFileSync(url).trim().split("\n").map((line) => JSON.parse(line)),
  };
}

function exists(url: URL): boolean {
  try {
    return Deno.statSync(url).isFile;
  } catch {
    return false;
  }
}
