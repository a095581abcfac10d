import { useRef, useState } from "preact/hooks";
import { explain } from "../api/client";

/** Runs one request at a time, so that a double click has one effect, and keeps the words of its failure. */
export function useRequest() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");
  async function run(request: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setFailure("");
    try {
      await request();
    } catch (error) {
      setFailure(explain(error));
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return { busy, failure, run };
}
