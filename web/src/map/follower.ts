import type { Box } from "./geometry";
import type { Placement } from "./tiles";

/**
 * Keeps the pieces over the paper. While the camera moves they are only stretched; at rest they are laid out
 * again, and `rescaled` is told. The function that it gives says whether they are now at the camera's own scale.
 */
export function follower(frame: HTMLElement, pieces: HTMLElement, paper: Box, rescaled: (scale: number) => void) {
  let drawnAt = 0;
  return ({ x, y, scale }: Placement, moving: boolean): boolean => {
    if (drawnAt !== scale && (!moving || !drawnAt)) {
      drawnAt = scale;
      pieces.style.width = `${(paper.right - paper.left) * scale}px`;
      pieces.style.height = `${(paper.bottom - paper.top) * scale}px`;
      rescaled(scale);
    }
    pieces.style.transform = `translate(${x}px, ${y}px) scale(${scale / drawnAt})`;
    frame.toggleAttribute("data-moving", moving);
    return drawnAt === scale;
  };
}
