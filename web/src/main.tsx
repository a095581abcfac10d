import "./theme.css";
import { render } from "preact";
import { GameScreen } from "./game/GameScreen";
import { Lobby } from "./lobby/Lobby";
import { useAddressedGame } from "./router";

function App() {
  const id = useAddressedGame();
  return id ? <GameScreen key={id} id={id} /> : <Lobby />;
}

const root = document.getElementById("app");
if (root) render(<App />, root);
