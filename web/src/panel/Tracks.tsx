/** The tracks and the sequence of play of a game that has them. */
import type { Gauge, Position, Reading, Segment } from "../api/types";
import { Cited, Rule } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";

const figure = (value: number) => String(value).replace(/^0?\.5$|\.5$/, "½");

function Figure({ reading: { side, value, of, label } }: { reading: Reading }) {
  return (
    <p class="reading">
      <SideBadge side={side} />
      <b>{figure(value)}</b>
      <span>
        {of ? `of ${figure(of)} ` : ""}
        {label}
      </span>
      {of ? <meter value={value} max={of} aria-label={label} /> : null}
    </p>
  );
}

function Track({ gauge: { title, rule, boxes = [], marked, readings = [], note } }: { gauge: Gauge }) {
  return (
    <section class="gauge" aria-label={title}>
      <h4>
        {title} <Rule id={rule} />
      </h4>
      {boxes.length > 0 && (
        <ol>
          {boxes.map((box) => (
            <li key={box} aria-current={box === marked}>
              {box}
            </li>
          ))}
        </ol>
      )}
      <div class="readings">
        {readings.map((reading) => (
          <Figure key={`${reading.side} ${reading.label}`} reading={reading} />
        ))}
      </div>
      {note && (
        <p class="aside">
          <Cited text={note} />
        </p>
      )}
    </section>
  );
}

export function Tracks({ position }: { position: Position }) {
  return (
    <div class="panel-page">
      {position.gauges?.map((gauge) => (
        <Track key={gauge.title} gauge={gauge} />
      ))}
    </div>
  );
}

function showCurrent(line: HTMLElement | null): void {
  const page = line?.closest(".panel-page");
  if (line && page) page.scrollTop = line.offsetTop - page.clientHeight / 2;
}

export function Sequence({ segments }: { segments: readonly Segment[] }) {
  const phases = [...new Set(segments.map(({ phase }) => phase))];
  return (
    <section class="panel-page sequence" aria-label="Sequence of play">
      {phases.map((phase) => {
        const steps = segments.filter((segment) => segment.phase === phase);
        return (
          <div key={phase}>
            {steps.length > 1 && <h4>{phase}</h4>}
            <ol class={steps.length > 1 ? "" : "alone"}>
              {steps.map(({ name, side, status, rule }) => (
                <li
                  key={`${name} ${rule} ${status}`}
                  ref={status === "now" ? showCurrent : undefined}
                  data-status={status}
                  aria-current={status === "now"}
                >
                  <span>{name}</span>
                  {status === "skipped" ? <i>skipped</i> : <SideBadge side={side} />}
                  <Rule id={rule} />
                </li>
              ))}
            </ol>
          </div>
        );
      })}
    </section>
  );
}

/** The gist of the tracks, which is in sight whichever page is open. */
export function Gist({ position, onClick }: { position: Position; onClick(): void }) {
  const briefs = position.gauges?.flatMap(({ brief }) => brief || []) ?? [];
  if (briefs.length === 0 || position.turn === 0) return null;
  return (
    <button type="button" class="gist" title="Show the tracks" onClick={onClick}>
      {briefs.map((brief) => (
        <span key={brief}>{brief}</span>
      ))}
    </button>
  );
}
