/** A draft's faults. Each leads to its hex, its unit or its setting. */
import { Icon } from "../parts/Icon";
import type { Fault, Palette } from "./api";

interface ReportProps {
  faults: readonly Fault[] | undefined;
  current: boolean;
  failure: string | undefined;
  palette: Palette;
  onSeek(fault: Fault): void;
  onRetry(): void;
}

const counted = (count: number, what: string) => count > 0 && `${count} ${what}${count > 1 ? "s" : ""}`;

export function Report({ faults = [], current, failure, palette, onSeek, onRetry }: ReportProps) {
  const stopping = faults.filter(({ warning }) => !warning).length;
  const sum = [counted(stopping, "fault"), counted(faults.length - stopping, "warning")].filter(Boolean).join(", ");
  return (
    <section
      class="editor-report"
      aria-label="Faults"
      aria-busy={!current && !failure}
      data-stopped={stopping > 0 || undefined}
    >
      <h3 aria-live="polite">
        {failure
          ? "Not checked"
          : sum ||
            (current ? (
              <>
                <Icon name="check" /> No faults
              </>
            ) : (
              "Checking…"
            ))}
      </h3>
      {failure && (
        <p>
          {failure}{" "}
          <button type="button" class="button" onClick={onRetry}>
            Try again
          </button>
        </p>
      )}
      <ul>
        {faults.map((fault, index) => {
          const setting = palette.settings.find(({ id }) => id === fault.setting);
          const text = setting && !fault.unit ? `${setting.label}: ${fault.text}` : fault.text;
          return (
            <li key={index} data-warning={fault.warning || undefined}>
              {fault.hex || fault.unit || setting ? (
                <button type="button" onClick={() => onSeek({ ...fault })}>
                  {text}
                </button>
              ) : (
                <span>{text}</span>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
