/** Handing branches of the game to the staff, and taking them back. */
import { useTable } from "../game/context";
import type { Session } from "../game/session";
import { once } from "../parts/hooks";

/** The side panel's page: a switch for each branch. */
export function Staff({ session }: { session: Session }) {
  const { branches = [] } = useTable().board;
  const { snapshot, viewer } = session.state;
  const { handed_over, view } = snapshot;
  return (
    <div class="panel-page staff">
      <section>
        <h3>Staff of {viewer.seat}</h3>
        <p class="aside">
          The staff decides everything in a branch that is switched on. You can take it back at any time.
        </p>
        {branches.map(({ id, name, help }) => {
          const on = handed_over.includes(id);
          return (
            <label key={id}>
              <input
                type="checkbox"
                role="switch"
                checked={on}
                aria-checked={on}
                disabled={Boolean(view.result)}
                onChange={() => session.act(on ? "take_back" : "hand_over", id)}
              />
              <b>{name}</b>
              <span>{help}</span>
            </label>
          );
        })}
      </section>
    </div>
  );
}

/** Beside a question that the staff could answer. */
export function StaffButton({ session }: { session: Session }) {
  const { branches = [] } = useTable().board;
  const { view, staff_waits, handed_over } = session.state.snapshot;
  const branch = branches.find(({ id }) => id === view.prompt?.branch);
  if (branch && !handed_over.includes(branch.id)) {
    return (
      <button
        type="button"
        class="button"
        title={`${branch.help} Take it back in the side panel, under Staff.`}
        onClick={once(() => session.act("hand_over", branch.id))}
      >
        {branch.name}: hand to staff
      </button>
    );
  }
  if (!staff_waits) return null;
  return (
    <button
      type="button"
      class="button"
      title="The staff is waiting until you have finished this step"
      onClick={once(() => session.act("carry_on"))}
    >
      Staff, carry on
    </button>
  );
}
