// The page as `web` serves it, with the server as its store.
import { lastingStorage } from "./browser_storage.ts";
import { Connection } from "./connection.ts";
import { remoteService } from "./remote.ts";
import { notify, start } from "./start.ts";

const RETRY_MS = 2000;

const connection = new Connection(remoteService(), lastingStorage(), notify);
const retry = (): Promise<unknown> =>
  connection.retry().then(() => setTimeout(() => void retry(), RETRY_MS));
const firstTry = retry();
const { service } = connection;
// A game left in the outbox by a closed page must be saved before the menu reads the store,
// but a store that stays locked must not keep the page blank.
const ready = Promise.race([firstTry, new Promise((resolve) => setTimeout(resolve, RETRY_MS))]);
start({ ...service, opening: () => ready.then(() => service.opening()) });
