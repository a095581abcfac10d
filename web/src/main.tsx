import "./theme.css";
import { render } from "preact";
import { ArmyPage } from "./army/ArmyPage";
import { EditorPage } from "./editor/EditorPage";
import { GameScreen } from "./game/GameScreen";
import { LessonScreen } from "./lesson/LessonScreen";
import { Join } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { OddsPage } from "./odds/OddsPage";
import { useAddress } from "./router";

function App() {
  const { game, army, editor, odds, learn, join, tail } = useAddress();
  if (army) return <ArmyPage key={army} game={army} />;
  if (editor) return <EditorPage key={editor} game={editor} pack={tail} />;
  if (learn) return <LessonScreen key={learn} id={learn} />;
  if (odds) return <OddsPage key={odds} game={odds} pack={tail} />;
  if (join) return <Join key={`${join}/${tail}`} id={join} link={tail} />;
  return game ? <GameScreen key={`${game}/${tail}`} id={game} holder={tail} /> : <Lobby />;
}

// Left until they are used, the fonts would come after the first layout, which would then be done twice.
for (const font of document.fonts) font.load().catch(() => {});

const root = document.getElementById("app");
if (root) render(<App />, root);
