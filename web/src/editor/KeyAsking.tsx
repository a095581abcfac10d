/** Asks for the operator's key where the server has refused something for want of it. */
import { useOperatorKey } from "../lobby/Creator";

export function KeyAsking({ onGiven }: { onGiven(): void }) {
  const { keyField, accept } = useOperatorKey(true);
  const give = (event: Event) => {
    event.preventDefault();
    accept();
    onGiven();
  };
  return (
    <form class="editor-key" onSubmit={give}>
      {keyField}
      <button type="submit" class="button">
        Try again
      </button>
    </form>
  );
}
