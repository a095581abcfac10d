/** The server sends a replay in parts, with only what changes from act to act. */
import { api } from "../api/client";
import type { Frame } from "../api/types";

/** All the frames so far, again as each part arrives. */
export async function* growingFrames(id: string, seat: string | null, since: number): AsyncGenerator<Frame[]> {
  const frames: Frame[] = [];
  for (let from: number | null = since; from !== null; ) {
    const { opening, takes, more } = await api.replay(id, seat, from);
    if (frames.length === 0) frames.push({ lines: [], position: opening });
    let position = opening;
    for (const { lines, changes } of takes) {
      position = { ...position, ...changes };
      frames.push({ lines, position });
    }
    yield frames;
    from = more;
  }
}
