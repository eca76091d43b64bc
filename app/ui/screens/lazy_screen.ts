import type { ListScene } from "../../../render/scene.ts";
import { commonOffers } from "../common_offers.ts";
import type { Offer } from "../offer.ts";
import type { Context, Screen } from "../screen.ts";

/** Stands in for a screen while its code is loaded, which spares `play`'s first frame. */
export class LazyScreen implements Screen {
  isLoading = true;
  #make: (() => Screen) | undefined;

  /** @param load Gives a way to make the screen, which is not used if the player has left. */
  constructor(
    private readonly context: Context,
    private readonly title: string,
    load: () => Promise<() => Screen>,
  ) {
    void load().then((make) => this.#make = make, () => {}).then(() => {
      this.isLoading = false;
      if (context.top === this) this.uncover();
      context.wake();
    });
  }

  view(): ListScene {
    const failure = "This screen could not be loaded. Check the connection, and reload.";
    const text = this.isLoading ? "Loading…" : { text: failure, mood: "bad" as const };
    return { kind: "list", title: this.title, text: [text], rows: [] };
  }

  offers(): Offer[] {
    return commonOffers(this.context);
  }

  uncover(): void {
    if (this.#make) this.context.replace(this.#make());
  }
}
