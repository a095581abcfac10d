const PATHS = {
  back: "M10 3L5 8l5 5",
  forward: "M6 3l5 5-5 5",
  down: "M3 6l5 5 5-5",
  close: "M4 4l8 8m0-8l-8 8",
  undo: "M6 2.5L2.5 6 6 9.5M3 6h6.5a3.75 3.75 0 010 7.5H7",
  undoAll: "M8 2.5L4.5 6 8 9.5M5 6h5.5a3.75 3.75 0 010 7.5H8M1.5 2.5v7",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 015 0v2.5",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  panel: "M2 3h12v10H2zM10 3v10",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  first: "M12 3L7 8l5 5M4 3v10",
  last: "M4 3l5 5-5 5M12 3v10",
  finish: "M2 3l5 5-5 5M7.5 3l5 5-5 5M14 3v10",
  check: "M3 8.5l3.5 3.5L13 4.5",
  chat: "M2 3h12v8H7.5l-3 3v-3H2z",
  eye: "M1.5 8Q8 0 14.5 8 8 16 1.5 8zM8 7.25v1.5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The key that does the same. */
  hint?: string;
  disabled?: boolean;
  onClick(event: MouseEvent): void;
}

export function IconButton({ icon, label, hint, disabled, onClick }: IconButtonProps) {
  const title = hint ? `${label} (${hint})` : label;
  return (
    <button type="button" class="button square" aria-label={label} title={title} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

/** The mark on whatever cannot be undone. */
export function FinalMark() {
  return (
    <span class="final-mark" role="img" aria-label="Cannot be undone" title="Cannot be undone">
      <Icon name="lock" />
    </span>
  );
}
