import { useEffect, useId, useState } from "preact/hooks";
import { useSetting } from "./hooks";
import "./theme-switch.css";

const THEMES = { system: "System", light: "Light", dark: "Dark" };

function worn(): string {
  const { theme = "" } = document.documentElement.dataset;
  return theme in THEMES ? theme : "system";
}

/** System, light or dark, for every page in this browser. src/early.js puts the choice on as a page opens. */
export function ThemeSwitch() {
  const name = useId();
  const [, remember] = useSetting<string>("theme", "system");
  const [theme, setTheme] = useState(worn);
  useEffect(() => {
    const follow = () => setTheme(worn());
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);
  const choose = (next: string) => {
    document.documentElement.dataset.theme = next;
    setTheme(next);
    remember(next);
  };
  return (
    <div class="theme-switch" role="radiogroup" aria-label="Theme">
      {Object.entries(THEMES).map(([id, label]) => (
        <label key={id} title={id === "system" ? "Light or dark, as this device is set" : `The ${id} theme`}>
          <input type="radio" name={name} checked={id === theme} onChange={() => choose(id)} />
          {label}
        </label>
      ))}
    </div>
  );
}
