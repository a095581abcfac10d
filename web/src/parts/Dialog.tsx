import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";

interface DialogProps {
  title: string;
  size?: "small" | "medium" | "wide";
  onClose(): void;
  children: ComponentChildren;
}

/** A modal sheet. Esc, its cross or a click beside it closes it; Enter presses the button marked `data-default`. */
export function Dialog({ title, size = "small", onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const sheet = dialog.current;
    sheet?.showModal();
    sheet?.querySelector<HTMLElement>("[data-default]")?.focus();
    // Closing gives the keyboard back to what had it, which removing the element does not.
    return () => sheet?.close();
  }, []);
  const cancel = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  const pressBeside = (event: MouseEvent) => {
    if (event.target === dialog.current && event.detail <= 1) onClose();
  };
  return (
    <dialog ref={dialog} class={`sheet-dialog ${size}`} aria-label={title} onCancel={cancel} onMouseDown={pressBeside}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" hint="Esc" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else for the keyboard */}
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  yes: ComponentChildren;
  onYes(): void;
  onClose(): void;
  children: ComponentChildren;
}

export function Confirm({ title, yes, onYes, onClose, children }: ConfirmProps) {
  const agree = (event: MouseEvent) => {
    if (event.detail > 1) return;
    onClose();
    onYes();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="sheet-buttons">
        <button type="button" class="button" onClick={onClose}>
          Go back
        </button>
        <button type="button" class="button primary" data-default onClick={agree}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
