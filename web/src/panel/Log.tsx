import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Line } from "../api/types";
import { useTable } from "../game/context";
import { Dice } from "../parts/Die";
import { Icon, IconButton } from "../parts/Icon";
import { PROVENANCES } from "../parts/provenance";
import { Cited, Rule } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";
import { type Entry, outline, type Turn } from "./outline";

const NEAR_END_PX = 40;
const ENTRIES_AT_A_TIME = 200;

function LogLine({ line }: { line: Line }) {
  const { find } = useTable();
  const [open, setOpen] = useState(false);
  const hexes = [...(line.hexes ?? []), ...(line.path ?? [])];
  const click = () => {
    setOpen(!open);
    find(hexes, line.counters, line);
  };
  return (
    <div class={`log-line ${line.kind ?? "event"}`} data-line={line.number ?? 0}>
      <SideBadge side={line.side} />
      <button type="button" class="log-text" aria-expanded={line.detail?.length ? open : undefined} onClick={click}>
        {line.staff && <span class="by-staff">Staff</span>}
        <Dice faces={line.dice} />
        {line.text}
        {line.detail?.length ? <Icon name={open ? "down" : "forward"} /> : null}
      </button>
      <Rule id={line.rule} />
      {open && line.detail?.length ? (
        <ul class="log-detail">
          {line.detail.map((text, index) => (
            <li key={index}>
              <Cited text={text} />
            </li>
          ))}
        </ul>
      ) : null}
    </div>
  );
}

const Phase = ({ line }: { line: Line }) => <h4 class="log-phase">{line.text}</h4>;

/** An entry is drawn again only when its lines change. */
function LogEntry({ entry }: { entry: Entry }) {
  return useMemo(() => drawn(entry), [entry.lines[0], entry.lines.at(-1)]);
}

function drawn(entry: Entry) {
  const [first] = entry.lines;
  if (entry.kind === "phase") return <Phase line={first} />;
  if (entry.kind === "event") return <LogLine line={first} />;
  if (entry.kind === "combat") {
    return (
      <div class="log-combat">
        {entry.parts.map((part) => (
          <LogEntry key={part.lines[0].number ?? 0} entry={part} />
        ))}
      </div>
    );
  }
  const passes = entry.lines.filter(({ kind }) => kind === "pass").length;
  return (
    <details class="log-passes">
      <summary>{passes === 1 ? "1 pass" : `${passes} passes`}</summary>
      {entry.lines.map((line) =>
        line.kind === "phase" ? (
          <Phase key={line.number ?? 0} line={line} />
        ) : (
          <LogLine key={line.number ?? 0} line={line} />
        ),
      )}
    </details>
  );
}

interface TurnProps {
  turn: Turn;
  usuallyOpen: boolean;
  onReplay(since: number): void;
}

/** A folded turn draws none of its lines and a long one only its latest, which keeps a long log quick. */
function LogTurn({ turn, usuallyOpen, onReplay }: TurnProps) {
  const [chosen, choose] = useState<boolean | null>(null);
  const [most, setMost] = useState(ENTRIES_AT_A_TIME);
  const open = chosen ?? usuallyOpen;
  return (
    <section class="log-turn">
      <h3>
        <button type="button" aria-expanded={open} onClick={() => choose(!open)}>
          <Icon name={open ? "down" : "forward"} /> {turn.title}
        </button>
        <IconButton icon="play" label={`Replay from ${turn.title}`} onClick={() => onReplay(turn.from)} />
      </h3>
      {open && turn.entries.length > most && (
        <button type="button" class="button" onClick={() => setMost(most + ENTRIES_AT_A_TIME)}>
          Show earlier lines
        </button>
      )}
      {open && turn.entries.slice(-most).map((entry) => <LogEntry key={entry.lines[0].number ?? 0} entry={entry} />)}
    </section>
  );
}

function Signs() {
  return (
    <p class="log-signs">
      Our rules, not the publisher's:
      {Object.values(PROVENANCES).map(
        ({ sign, word, meaning }) =>
          sign && (
            <span key={sign} title={meaning}>
              {sign} {word.toLowerCase()}
            </span>
          ),
      )}
    </p>
  );
}

interface LogProps {
  log: readonly Line[];
  /** Every unit's side, id and name. */
  units: readonly { id: string; side: string; name: string }[];
  onReplay(since: number): void;
}

export function Log({ log, units, onReplay }: LogProps) {
  const { sides, provenances = {} } = useTable().board;
  const [filter, setFilter] = useState("");
  const unit = filter.startsWith("unit:") ? filter.slice("unit:".length) : null;
  const side = filter.startsWith("side:") ? filter.slice("side:".length) : null;
  const turns = useMemo(() => outline(log, side, unit), [log, side, unit]);

  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const height = useRef(0);
  const follow = () => {
    if (!list.current) return;
    if (following.current) list.current.scrollTop = list.current.scrollHeight;
    height.current = list.current.clientHeight;
  };
  const scrolled = ({ currentTarget: box }: { currentTarget: HTMLElement }) => {
    if (box.clientHeight !== height.current) return;
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
  };
  useLayoutEffect(follow, [turns]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div class="log">
      <div class="log-tools">
        <select aria-label="Filter the log" value={filter} onChange={(event) => setFilter(event.currentTarget.value)}>
          <option value="">Everything</option>
          {sides.map(({ name }) => (
            <option key={name} value={`side:${name}`}>
              {name} only
            </option>
          ))}
          {sides.map(({ name }) => (
            <optgroup key={name} label={name}>
              {units
                .filter((each) => each.side === name)
                .map((each) => (
                  <option key={each.id} value={`unit:${each.id}`}>
                    {each.id}, {each.name}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        <button type="button" class="button" disabled={log.length === 0} onClick={() => onReplay(0)}>
          <Icon name="play" /> Replay game
        </button>
      </div>
      <div class="log-list" ref={list} onScroll={scrolled}>
        {turns.length === 0 && <p class="aside">Nothing yet.</p>}
        {turns.map((turn, index) => (
          <LogTurn
            key={turn.from}
            turn={turn}
            usuallyOpen={unit !== null || index >= turns.length - 2}
            onReplay={onReplay}
          />
        ))}
      </div>
      {Object.keys(provenances).length > 0 && <Signs />}
    </div>
  );
}
