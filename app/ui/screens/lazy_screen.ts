import type { ListScene } from "../../../render/scene.ts";
import { NOT_DOWNLOADED, sentence } from "../../player/errors.ts";
import { commonOffers } from "../common_offers.ts";
import { type Offer, primary, when } from "../offer.ts";
import type { Context, Screen } from "../screen.ts";

/** Stands in for a screen while its code is loaded, which spares `play`'s first frame. */
export class LazyScreen implements Screen {
  isLoading = true;
  #make: (() => Screen) | undefined;

  /** @param load Gives a way to make the screen, which is not used if the player has left. */
  constructor(
    private readonly context: Context,
    private readonly title: string,
    private readonly load: () => Promise<() => Screen>,
  ) {
    this.#tryLoading();
  }

  view(): ListScene {
    const failure = { text: `${sentence(NOT_DOWNLOADED)}.`, mood: "bad" as const };
    const text = this.isLoading ? "Loading…" : failure;
    return { kind: "list", title: this.title, text: [text], rows: [] };
  }

  offers(): Offer[] {
    const retry = primary("retry", "try again", () => this.#tryLoading());
    return [...when(!this.isLoading, retry), ...commonOffers(this.context)];
  }

  uncover(): void {
    if (this.#make) this.context.replace(this.#make());
  }

  #tryLoading(): void {
    const { context } = this;
    this.isLoading = true;
    void this.load().then((make) => this.#make = make, () => {}).then(() => {
      this.isLoading = false;
      if (context.top === this) this.uncover();
      context.wake();
    });
  }
}
