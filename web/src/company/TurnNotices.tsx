import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { Failure, type SheetProps, submitting } from "./parts";

export function TurnNoticesSheet({ session, onClose }: SheetProps) {
  const { notices, webhook_hosts } = session.service;
  const kept = session.state.snapshot.address;
  const [address, setAddress] = useState("");
  const [code, setCode] = useState("");
  const [mailed, setMailed] = useState(false);
  const codeField = useRef<HTMLInputElement>(null);
  const { busy, failure, run } = useRequest();
  const send = (to: string, proof = "") =>
    run(async () => {
      const { code_mailed } = await api.setAddress(session.id, to, proof);
      setMailed(code_mailed);
      setCode("");
      if (code_mailed) codeField.current?.focus();
      else setAddress("");
    });
  const [mail, webhook] = [notices.includes("mail"), notices.includes("webhook")];
  const byMail = mail && (!webhook || (address.includes("@") && !address.includes("://")));
  return (
    <Dialog title="Turn notices" onClose={onClose}>
      <form class="form" onSubmit={submitting(() => send(address, code))}>
        <p>
          Be told once each time that this game comes to wait on you, and when it ends. A notice holds no secret and no
          link to your seat, and the other player never sees your address.
        </p>
        <div class="field-row cue" role="status">
          <p>
            {kept ? "Notices go to " : "No notices are sent."}
            <b>{kept}</b>
          </p>
          {kept && (
            <button type="button" class="button" disabled={busy} onClick={() => send("")}>
              Stop them
            </button>
          )}
        </div>
        <div class="blank">
          <label for="notice-address">{mail ? `Mail address${webhook ? " or webhook" : ""}` : "Webhook"}</label>
          <input
            id="notice-address"
            data-default
            required
            inputMode={mail ? "email" : "url"}
            autocapitalize="none"
            value={address}
            onInput={(event) => {
              setAddress(event.currentTarget.value);
              setMailed(false);
            }}
          />
          <small>{webhook && `A webhook must be on ${webhook_hosts.join(" or ")}.`}</small>
        </div>
        {byMail && (
          <div class="blank">
            <label for="notice-code">Code</label>
            <input
              id="notice-code"
              ref={codeField}
              autocomplete="one-time-code"
              value={code}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
            <small role="status">
              {mailed
                ? "It has been mailed to you: enter it here."
                : "Leave it empty to be mailed one. The code from another game on this server will do."}
            </small>
          </div>
        )}
        <Failure>{failure}</Failure>
        <div class="sheet-buttons">
          <button type="submit" class="button primary" disabled={busy}>
            {byMail && !code.trim() ? "Mail me the code" : "Use this address"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
