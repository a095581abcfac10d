import { api } from "../api/client";
import type { Amendment } from "../api/types";
import { useRequest } from "../lobby/useRequest";
import { opponentOf, type SheetProps, useFetched } from "./parts";

/** What the seat on show may take back or correct, and the means to propose it. */
export function useAmending({ session, onClose }: SheetProps) {
  const { snapshot } = session.state;
  const { fetched: offered, trouble } = useFetched(session, api.amendments);
  const { busy, failure, run } = useRequest();
  const other = opponentOf(snapshot);
  const barred = snapshot.view.result
    ? "The game is over."
    : snapshot.proposal && "The open proposal must be answered or withdrawn first.";
  return {
    offered,
    /** Whose consent is needed, if anybody's. */
    consenter: offered?.consent_needed && other ? other.name || other.side : null,
    blocked: busy || Boolean(barred),
    failure: barred || failure || trouble,
    propose: (amendment: Amendment) =>
      run(async () => {
        await session.send({ do: "propose", amendment });
        session.tell(null);
        onClose();
      }),
  };
}
