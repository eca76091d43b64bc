// The page as `web --export` writes it and `versus --host` serves it, with the browser as its store.
import { NOT_DOWNLOADED, sentence } from "../../player/errors.ts";
import { DEFAULT_SETTINGS } from "../../player/settings.ts";
import { StoreError } from "../../player/store.ts";
import { type PageSetup, serviceFrom, SITE_FILES } from "../protocol.ts";
import { lastingStorage, memoryStorage } from "./browser_storage.ts";
import { browserStore } from "./browser_store.ts";
import { siteSetup } from "./site_setup.ts";
import { notify, start } from "./start.ts";

const storage = lastingStorage();
if (storage === undefined) {
  notify("This browser's storage is switched off, so scores last only until the page is closed.");
}
const store = browserStore(storage ?? memoryStorage());
const service = Object.assign(store, { opening, puzzles: () => fetchJson(SITE_FILES.pack) });

async function opening(): Promise<PageSetup> {
  const exported: PageSetup = await fetchJson(SITE_FILES.setup);
  const stored = await store.settings().catch((error) => (complain(error), DEFAULT_SETTINGS));
  // Only now, so that fetching every file for offline use does not hold up the first picture.
  if (!exported.isGuest) keepForOffline().catch(() => {});
  return siteSetup(exported, stored);
}

/** Browsers allow this only on a secure host, and with their storage switched on. */
async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register(SITE_FILES.worker);
  await navigator.serviceWorker.ready;
  document.getElementById("offline")!.textContent = "Ready to play offline";
}

async function fetchJson<T>(name: string): Promise<T> {
  return await fetch(name).then((response) => response.json())
    .catch(() => Promise.reject(new StoreError(NOT_DOWNLOADED)));
}

function complain({ message }: Error): void {
  notify(sentence(message));
}

start(
  serviceFrom((name, args) =>
    Reflect.apply(service[name], service, args).catch((error: Error) => {
      // A game that is left, or saved as it runs, has no result screen to say this on.
      if (name === "saveGame") complain(error);
      throw error;
    })
  ),
);
