// Run before the first paint, and again when another tab changes the theme. The switch is parts/ThemeSwitch.tsx.
{
  const wear = () => {
    try {
      document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("wartable.theme")) ?? "system";
    } catch {
      // Storage is switched off, so the theme is the system's.
    }
  };
  wear();
  addEventListener("storage", ({ key }) => key === "wartable.theme" && wear());
}
