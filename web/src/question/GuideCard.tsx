import type { Choice } from "../api/types";
import { once, useSetting } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import type { Answering } from "./useAnswering";

interface GuideCardProps {
  answering: Answering;
  onPoint(choice: Choice | null): void;
}

/** What to do next, with a button for each thing. A player who knows the way can fold it. */
export function GuideCard({ answering, onPoint }: GuideCardProps) {
  const [open, setOpen] = useSetting<boolean>("guide", true);
  const prompt = answering.question?.prompt;
  if (!prompt?.guide) return null;
  const { title, steps = [], step, hints } = prompt.guide;
  return (
    <section class="card guide" aria-label="Guide">
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name={open ? "down" : "forward"} /> {title}
        </button>
      </h3>
      {open && steps.length > 0 && (
        <ol class="guide-steps">
          {steps.map((name) => (
            <li key={name} aria-current={name === step}>
              {name}
            </li>
          ))}
        </ol>
      )}
      {open &&
        hints.map(({ text, shortcuts = [] }, index) => (
          <div key={index} class="hint">
            <p>
              <Cited text={text} />
            </p>
            {shortcuts.map(({ label, answers }) => {
              const choice = prompt.choices.find(({ id }) => id === answers[0]);
              const point = () => onPoint(choice?.hex || choice?.box ? choice : null);
              return (
                <button
                  key={label}
                  type="button"
                  class="button"
                  data-shortcut={answers.join(" ")}
                  onClick={once(() => answering.follow(answers))}
                  onMouseEnter={point}
                  onFocus={point}
                  onBlur={() => onPoint(null)}
                  onMouseLeave={() => onPoint(null)}
                >
                  {label}
                </button>
              );
            })}
          </div>
        ))}
    </section>
  );
}
