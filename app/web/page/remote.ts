import { StoreError } from "../../player/store.ts";
import { type Answer, CALL_PATH, type Service, serviceFrom } from "../protocol.ts";

/** Browsers finish sending a request from a closing page only if it is under 64 kB. */
const MAX_KEEPALIVE = 30_000;
/** The statuses of a call that is malformed or too large. */
const BAD_CALL = [400, 413];

/** The server did not answer at all, as opposed to refusing. */
export class UnreachableError extends StoreError {}

/** The server finds fault with the call itself, so trying again would not help. */
export class BadCallError extends StoreError {}

/** The server's `Service`, called from the page. */
export function remoteService(send: typeof fetch = fetch): Service {
  return serviceFrom((name, args) => call(send, name, args));
}

async function call(send: typeof fetch, name: string, args: unknown[]): Promise<unknown> {
  const body = JSON.stringify(args);
  const request = { method: "POST", body, keepalive: body.length < MAX_KEEPALIVE };
  const { status, answer } = await send(CALL_PATH + name, request)
    .then(async (response) => ({
      status: response.status,
      answer: await response.json() as Answer,
    }))
    .catch(() => Promise.reject(new UnreachableError("the server does not answer")));
  if ("error" in answer) {
    throw new (BAD_CALL.includes(status) ? BadCallError : StoreError)(answer.error);
  }
  return answer.value;
}
