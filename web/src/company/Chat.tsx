import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "../api/client";
import type { Session } from "../game/session";
import { Icon, IconButton } from "../parts/Icon";
import { SideBadge } from "../parts/SideBadge";
import { dated, Failure, nameOf, opponentOf, submitting, Who } from "./parts";
import type { Talk } from "./useChat";

const MAX_MESSAGE = 500;
/** Somebody who has scrolled up further than this is reading, and is left there. */
const NEAR_END_PX = 40;

export function ChatButton({ talk }: { talk: Talk }) {
  if (!talk.offered) return null;
  return (
    <button
      type="button"
      class="button square chat-button"
      aria-label={talk.unread ? `Chat, ${talk.unread} unread` : "Chat"}
      aria-expanded={talk.open}
      title="Chat (/)"
      onClick={() => talk.setOpen(!talk.open)}
    >
      <Icon name="chat" />
      {talk.unread > 0 && <b>{talk.unread}</b>}
    </button>
  );
}

/** Sends messages in the order that they were typed. One that is refused goes back into the field. */
function useOutgoing(session: Session) {
  const [draft, setDraft] = useState("");
  const [failure, setFailure] = useState("");
  const [waiting, setWaiting] = useState<{ text: string; after: number }[]>([]);
  const queue = useRef(Promise.resolve());
  const { chat, held } = session.state.snapshot;
  function send(): void {
    const message = { text: draft.trim(), after: chat.at(-1)?.number ?? 0 };
    if (!message.text) return;
    setDraft("");
    setFailure("");
    setWaiting((all) => [...all, message]);
    queue.current = queue.current
      .then(() => session.send({ do: "say", answer: message.text }))
      .catch((error) => {
        setFailure(explain(error));
        setDraft((typed) => `${message.text} ${typed}`.trim());
      })
      .finally(() => setWaiting((all) => all.filter((each) => each !== message)));
  }
  const unsent = waiting.filter(
    ({ text, after }) => !chat.some((each) => each.number > after && held.includes(each.side) && each.text === text),
  );
  return { draft, setDraft, failure, unsent, send };
}

/** It lies over a corner of the board, which stays in play. */
export function Chat({ session, talk }: { session: Session; talk: Talk }) {
  const { snapshot } = session.state;
  const { chat, held } = snapshot;
  const { draft, setDraft, failure, unsent, send } = useOutgoing(session);
  const [list, field] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const following = useRef(true);
  useLayoutEffect(() => {
    following.current = true;
    field.current?.focus();
  }, [talk.open]);
  useLayoutEffect(() => {
    if (following.current || unsent.length > 0) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [talk.open, chat.at(-1)?.number, unsent.length]);
  const other = opponentOf(snapshot);
  if (!talk.open || !other) return null;

  const keepKeys = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Escape" && !event.isComposing) talk.setOpen(false);
  };
  return (
    <section class="chat" aria-label="Chat" tabIndex={-1} onKeyDown={keepKeys}>
      <header>
        <h3>
          <Who snapshot={snapshot} side={other.side} />
        </h3>
        <IconButton icon="close" label="Close the chat" hint="Esc" onClick={() => talk.setOpen(false)} />
      </header>
      <div
        ref={list}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
        }}
      >
        {chat.length + unsent.length === 0 && <p class="aside">No messages yet. Spectators cannot read the chat.</p>}
        {chat.map(({ number, side, text, at, note }) => (
          <div key={number} class="message" data-own={held.includes(side)} data-note={note}>
            <small>
              <SideBadge side={side} /> <bdi>{nameOf(snapshot, side) || side}</bdi>
              <time dateTime={at}>{dated(at)}</time>
            </small>
            <p dir="auto">{text}</p>
          </div>
        ))}
        {unsent.map(({ text }, index) => (
          <div key={`unsent ${index}`} class="message" data-own="true">
            <small>Sending…</small>
            <p dir="auto">{text}</p>
          </div>
        ))}
      </div>
      <Failure>{failure}</Failure>
      <form
        class="field-row"
        onSubmit={submitting(() => {
          send();
          field.current?.focus();
        })}
      >
        <input
          ref={field}
          aria-label="Message"
          autocomplete="off"
          maxLength={MAX_MESSAGE}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Send
        </button>
      </form>
    </section>
  );
}
