import { prompt } from "../../dialog.ts";
import type { Terms } from "../../friend/link.ts";
import type { Context } from "../../screen.ts";
import type { ListItem } from "../list_items.ts";

const MAX_ADDRESS_LENGTH = 400;

/** The rows for playing a friend on another computer, as far as this front end can. */
export function friendItems(context: Context, terms: Terms): ListItem[] {
  const { friends, screens } = context;
  const host = {
    label: "Host a friend",
    help: "Opens a port to other computers, and shows a link by which a friend joins.",
    open: () => context.open(screens.host(terms)),
  };
  const join = {
    label: "Join a friend",
    help: "Play the friend who has given you a link.",
    open: () =>
      friends?.address ? context.open(screens.join(friends.address)) : askForAddress(context),
  };
  return [...friends?.host ? [host] : [], ...friends ? [join] : []];
}

/** What was last typed, so that a slip can be mended and a friend joined again. */
let lastAddress = "";

function askForAddress(context: Context): void {
  prompt(context, {
    title: "Join a friend",
    text: "Type or paste the link that your friend's screen shows. Delete clears the line.",
    field: {
      label: "Link",
      value: lastAddress,
      isStale: true,
      tidy: (typed) => typed.replace(/[^ -~]/g, "").slice(0, MAX_ADDRESS_LENGTH),
    },
    submit: (text) => context.replace(context.screens.join(lastAddress = text)),
  });
}
