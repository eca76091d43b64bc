/** One connection, which may break at any time. */
export interface Wire {
  send(text: string): void;
  close(): void;
}

/** What a wire reports. `onOpen` comes first, nothing may be sent before it, and `onClose` comes last. */
export interface WireEvents {
  onOpen(): void;
  onText(text: string): void;
  /** @param cause What the system said, where the wire has failed. */
  onClose(cause?: string): void;
}

/** Makes a wire, which reports only after this has returned. */
export type Connect = (events: WireEvents) => Wire;

/** More than this is left unsent only if the other side has stopped reading. */
const MAX_UNSENT_BYTES = 1024 * 1024;

/** The wire of a WebSocket, be it a browser's or that of the `ws` package. */
export function wireOver(socket: WebSocket, events: WireEvents): Wire {
  let cause: string | undefined;
  let hasOpened = false;
  socket.onopen = open;
  // A server's socket is open already, and its first message can overtake the microtask.
  if (socket.readyState === socket.OPEN) queueMicrotask(open);
  socket.onmessage = ({ data }) => {
    open();
    events.onText(typeof data === "string" ? data : "");
  };
  socket.onerror = (event) => void (cause = (event as ErrorEvent).message);
  socket.onclose = () => events.onClose(cause);
  return {
    send(text) {
      if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.close();
      else if (socket.readyState === socket.OPEN) socket.send(text);
    },
    close: () => socket.close(),
  };

  function open(): void {
    if (hasOpened) return;
    hasOpened = true;
    events.onOpen();
  }
}
