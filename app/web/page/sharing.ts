import type { Shared, Sharing } from "../../ui/sharing.ts";

/** Few visits share anything, so the formats stay out of the first load. */
const formats = (): Promise<typeof import("./shared_link.ts")> => import("./shared_link.ts");

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/** Links to this page, and replay files through the browser's own dialogs. */
export const pageSharing: Sharing = {
  isLocal: LOOPBACK.test(location.hostname),
  replayLink: async (replay) => linkWith(await (await formats()).replayFragment(replay)),
  positionLink: async (position) => linkWith(await (await formats()).positionFragment(position)),

  async saveFile(replay) {
    const { formatReplay } = await import("../../formats/format_replay.ts");
    const { setup: { rules, mode }, result: { score } } = replay;
    const download = `stackwell-${mode?.name ?? rules.name}-${score}.json`;
    const href = URL.createObjectURL(
      new Blob([formatReplay(replay)], { type: "application/json" }),
    );
    Object.assign(document.createElement("a"), { href, download }).click();
  },

  pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.click();
    return new Promise((resolve) => {
      input.oncancel = () => resolve(undefined);
      input.onchange = () => resolve(read(input.files![0]));
    });
  },
};

/** Hands over what the page's address holds, and then each later link and dropped file. */
export function watchArrivals(arrive: (shared: Promise<Shared>) => void): void {
  const follow = (address: string): void => {
    const fragment = new URL(address).hash.slice(1);
    if (!/^v=/.test(fragment)) return;
    // Or a reload, many games later, would open it again.
    history.replaceState(history.state, "", location.href.split("#")[0]);
    arrive(formats().then(({ readFragment }) => readFragment(fragment)));
  };
  follow(location.href);
  addEventListener("hashchange", ({ newURL }) => follow(newURL));
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file === undefined) return;
    event.preventDefault();
    arrive(read(file));
  });
}

async function read(file: File): Promise<Shared> {
  return await (await import("./shared_file.ts")).readFile(file);
}

function linkWith(fragment: string): string {
  return `${location.origin}${location.pathname}#${fragment}`;
}
