import "./theme.css";
import { render } from "preact";
import { ArmyPage } from "./army/ArmyPage";
import { GameScreen } from "./game/GameScreen";
import { Join } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { useAddress } from "./router";

function App() {
  const { game, army, join, tail } = useAddress();
  if (army) return <ArmyPage key={army} game={army} />;
  if (join) return <Join key={`${join}/${tail}`} id={join} link={tail} />;
  return game ? <GameScreen key={`${game}/${tail}`} id={game} holder={tail} /> : <Lobby />;
}

const root = document.getElementById("app");
if (root) render(<App />, root);
