import { bound, type Offer, when } from "./offer.ts";
import type { Context } from "./screen.ts";

/** Quitting and muting, which nearly every screen offers after its own actions. */
export function commonOffers(context: Context): Offer[] {
  const { frontend, settings } = context;
  const look = frontend.looksOffered.includes("sound") ? "sound" : "bell";
  const isOn = settings[look];
  const mute = bound(
    "mute",
    isOn ? "mute" : "sound on",
    () => context.changeSettings({ [look]: !isOn }),
  );
  return [
    ...when(frontend.canQuit, bound("quit", "quit", () => context.quit())),
    { ...mute, isUnlisted: !isOn && look === "bell" },
  ];
}
