import "./links.css";
import { useRef } from "preact/hooks";
import { useStateFor } from "../parts/hooks";
import { linkTo } from "../router";

interface LinkFieldProps {
  label: string;
  game: string;
  token: string;
  /** It is masked, for the sake of a shared screen, until it is asked for. */
  secret?: boolean;
  /** Copying it is the thing to do next. */
  primary?: boolean;
}

/** Links are made from the address in the bar, and the one that the server prints is of no use to anybody else. */
export function LoopbackNote() {
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) return null;
  return (
    <p class="aside">
      This link works only on this computer. For another, put this one's network name or address in place of{" "}
      <b>{location.hostname}</b>, and start the server with <code>--host 0.0.0.0</code>.
    </p>
  );
}

/** A link to hand on. */
export function LinkField({ label, game, token, secret, primary }: LinkFieldProps) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useStateFor(token, "");
  const [shown, setShown] = useStateFor(token, !secret);
  const link = linkTo(game, token);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied");
    } catch {
      // Without TLS there is no clipboard, only the older way, which copies what is selected.
      field.current?.removeAttribute("data-masked");
      field.current?.select();
      setShown(true);
      setOutcome(document.execCommand("copy") ? "Copied" : "Selected: copy it by hand");
    }
  }
  return (
    <div class="link-field">
      <b>{label}</b>
      <span role="status">{outcome}</span>
      <div>
        <input
          ref={field}
          type="text"
          data-masked={!shown || undefined}
          aria-label={label}
          autocomplete="off"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        {!shown && (
          <button type="button" class="button" onClick={() => setShown(true)}>
            Show
          </button>
        )}
        <button type="button" class={primary ? "button primary" : "button"} data-default={primary} onClick={copy}>
          Copy
        </button>
      </div>
    </div>
  );
}
