import type { Line, ListScene } from "../../../../render/scene.ts";
import { causeOf, sentence } from "../../../player/errors.ts";
import { commonOffers } from "../../common_offers.ts";
import type { Link, Room } from "../../friend/link.ts";
import { type Attendee, type Invitation, Meeting } from "../../friend/meeting.ts";
import { keyed, type Offer } from "../../offer.ts";
import type { Context, Screen } from "../../screen.ts";
import { PERSON } from "../../seats/person.ts";
import { termsText } from "./meeting_scene.ts";
import { MeetingScreen } from "./meeting_screen.ts";

const ONESELF: Attendee = { player: PERSON };

/** Opens a port, unless that has been done, and waits there for one friend after another. */
export function hostScreen(
  context: Context,
  invitation: Invitation,
  entrant = ONESELF,
  opening: Promise<Room> = context.friends!.host!(),
): Screen {
  const show = (room: Room): Screen => new RoomScreen(context, room, invitation, entrant);
  return new OpeningScreen(context, "Opening a port…", opening, show);
}

/** Meets the host at the other end of a link that is being made. */
export function joinScreen(context: Context, joining: Promise<Link>, entrant = ONESELF): Screen {
  const show = (link: Link): Screen =>
    new MeetingScreen(context, new Meeting(context, link, entrant));
  return new OpeningScreen(context, "Joining…", joining, show);
}

/** Waits for a port or a link, and closes it again if the player has left meanwhile. */
class OpeningScreen<T extends Room | Link> implements Screen {
  isLoading = true;
  #opened: T | undefined;
  #isClosed = false;

  constructor(
    private readonly context: Context,
    private text: Line,
    opening: Promise<T>,
    private readonly show: (opened: T) => Screen,
  ) {
    void opening.then(
      (opened) => this.#isClosed ? opened.close() : void (this.#opened = opened),
      (error) => void (this.text = { text: `${sentence(causeOf(error))}.`, mood: "bad" }),
    ).then(() => {
      this.isLoading = false;
      if (context.top === this) this.uncover();
      context.wake();
    });
  }

  view(): ListScene {
    return { kind: "list", title: "Play a friend", text: [this.text], rows: [] };
  }

  offers(): Offer[] {
    return commonOffers(this.context);
  }

  uncover(): void {
    const opened = this.#opened;
    this.#opened = undefined;
    if (opened) this.context.replace(this.show(opened));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#opened?.close();
  }
}

/** Shows how to join. The port stays open for as long as this screen does. */
class RoomScreen implements Screen {
  /** A guest who came while another screen was on top, such as the last meeting's replay. */
  #waiting: Meeting | undefined;

  constructor(
    private readonly context: Context,
    private readonly room: Room,
    private readonly invitation: Invitation,
    entrant: Attendee,
  ) {
    room.onGuest = (link) => {
      this.#waiting = new Meeting(context, link, entrant, invitation);
      // A new guest is let in only once the last meeting has ended, so its screen closes without a
      // question.
      if (context.top instanceof MeetingScreen) context.back();
      else if (context.top === this) this.uncover();
    };
  }

  view(): ListScene {
    const { links: [link, ...others], port, isPublic, qr } = this.room;
    const reach = isPublic
      ? `Port ${port} is open to other computers.`
      : `Port ${port} is open to this computer only.`;
    return {
      kind: "list",
      title: "Waiting for a friend",
      text: [
        `${termsText(this.invitation)} ${reach}`,
        `In a browser:  ${link}`,
        `In a terminal: stackwell versus --join ${link.replace("http://", "")}`,
        ...others.length > 0 ? [`On other networks: ${others.join(", ")}`] : [],
      ],
      qr,
      rows: [],
    };
  }

  offers(): Offer[] {
    const copy = (): string => (this.context.frontend.copy(this.room.links[0]), "copied");
    return [keyed("copy", "copy link", "c", copy), ...commonOffers(this.context)];
  }

  uncover(): void {
    const meeting = this.#waiting;
    this.#waiting = undefined;
    if (meeting) this.context.open(new MeetingScreen(this.context, meeting));
  }

  async close(): Promise<void> {
    await Promise.all([this.#waiting?.close(), this.room.close()]);
  }
}
