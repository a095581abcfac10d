/** One rule, with the rulings that bear on it: as much of the reference as suits a phone. */
import { useEffect, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Reference } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { PROVENANCES } from "../parts/provenance";

export function RuleSheet({ game, id, onClose }: { game: string; id: string; onClose(): void }) {
  const [found, setFound] = useState<Reference | string>("Fetching the rule…");
  useEffect(() => {
    api.rules(game).catch(explain).then(setFound);
  }, [game]);
  const reference = typeof found === "string" ? null : found;
  const rule = reference?.rules.find((each) => each.id === id);
  return (
    <Dialog title={rule ? `${id}: ${rule.title}` : id} onClose={onClose}>
      <p role="status">{typeof found === "string" ? found : (rule?.text ?? `The reference has no rule ${id}.`)}</p>
      {rule && <p class="aside">{PROVENANCES[rule.provenance ?? "printed"]?.meaning}.</p>}
      {reference?.rulings
        .filter(({ number }) => rule?.rulings.includes(number))
        .map(({ number, title, text }) => (
          <p key={number}>
            <b>
              Ruling {number}: {title}.
            </b>{" "}
            {text}
          </p>
        ))}
    </Dialog>
  );
}
