import "./theme.css";
import { render } from "preact";
import { ArmyPage } from "./army/ArmyPage";
import { GameScreen } from "./game/GameScreen";
import { Lobby } from "./lobby/Lobby";
import { useAddress } from "./router";

function App() {
  const { game, army } = useAddress();
  if (army) return <ArmyPage key={army} game={army} />;
  return game ? <GameScreen key={game} id={game} /> : <Lobby />;
}

const root = document.getElementById("app");
if (root) render(<App />, root);
