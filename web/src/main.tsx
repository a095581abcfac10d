import "./theme.css";
import { render } from "preact";
import { useAddressedGame } from "./router";

function App() {
  const id = useAddressedGame();
  return <h1>{id ?? "Wartable"}</h1>;
}

const root = document.getElementById("app");
if (root) render(<App />, root);
