/** The odds of one combat, for people at a real table. Everything on it is drawn from the game's own forms. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { explain } from "../api/client";
import { Unkept } from "../api/http";

import { type KeptPack, packShelf } from "../packs/shelf";
import { useSetting } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { RulebookContext } from "../parts/Rule";
import { LOBBY_HREF, oddsHref } from "../router";
import { type Calculator, calculator } from "./api";
import { Combat } from "./Combat";
import { RuleSheet } from "./RuleSheet";
import "./odds.css";
import "./result.css";

interface Loaded {
  packs: KeptPack[];
  /** Changes when the components do. */
  edition: string;
  calculator: Calculator;
}

async function load(game: string, id?: string): Promise<Loaded> {
  const packs = await packShelf.list(game).catch(() => []);
  const pack = packs.find((each) => each.id === id);
  if (id && !pack) throw new Unkept("This browser does not have that pack. Upload it in the lobby.");
  return { packs, edition: pack ? `${pack.id} ${pack.updated}` : "", calculator: await calculator(game, pack) };
}

function Switches({ game, pack, loaded }: { game: string; pack?: string; loaded: Loaded }) {
  const go = (href: string) => location.replace(href);
  return (
    <>
      <select aria-label="Game" value={game} onChange={(event) => go(oddsHref(event.currentTarget.value))}>
        {Object.entries(loaded.calculator.games).map(([id, title]) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      {loaded.packs.length > 0 && (
        <select
          aria-label="Components"
          value={pack ?? ""}
          onChange={({ currentTarget: { value } }) => go(oddsHref(game) + (value && `/${value}`))}
        >
          <option value="">Wartable's own components</option>
          {loaded.packs.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

function Combats({ game, loaded: { edition, calculator } }: { game: string; loaded: Loaded }) {
  const [chosen, choose] = useSetting<string>(`odds.${game}`, "");
  const [rule, openRule] = useState<string | null>(null);
  const rulebook = useMemo(() => ({ provenances: calculator.provenances, openRule }), [calculator]);
  const form = calculator.forms.find(({ id }) => id === chosen) ?? calculator.forms[0];
  return (
    <RulebookContext.Provider value={rulebook}>
      {form && (
        <Combat key={`${form.id} ${edition}`} game={game} pack={edition} form={form} reckon={calculator.reckon}>
          <fieldset class="odds-choices odds-combats" aria-label="Kind of combat">
            {calculator.forms.map(({ id, title }) => (
              <button key={id} type="button" class="button" aria-pressed={id === form.id} onClick={() => choose(id)}>
                {title}
              </button>
            ))}
          </fieldset>
        </Combat>
      )}
      {rule && <RuleSheet game={game} id={rule} onClose={() => openRule(null)} />}
    </RulebookContext.Provider>
  );
}

export function OddsPage({ game, pack }: { game: string; pack?: string }) {
  const [found, setFound] = useState<Loaded | string | null>(null);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    document.title = "Odds · Wartable";
    setFound(null);
    load(game, pack)
      .catch(explain)
      .then((result) => wanted && setFound(result));
    return () => {
      wanted = false;
    };
  }, [game, pack, tries]);
  const loaded = typeof found === "string" ? null : found;
  return (
    <main class="odds-page">
      <header>
        <a class="button" href={LOBBY_HREF} aria-label="Lobby">
          <Icon name="back" />
        </a>
        <h1>Odds</h1>
        {loaded && <Switches game={game} pack={pack} loaded={loaded} />}
      </header>
      {loaded && <Combats game={game} loaded={loaded} />}
      {typeof found === "string" && (
        <p role="alert" class="odds-failure">
          <span>{found}</span>
          <button type="button" class="button" onClick={() => setTries(tries + 1)}>
            Try again
          </button>
          {pack && (
            <a class="button" href={oddsHref(game)}>
              Use Wartable's own components
            </a>
          )}
        </p>
      )}
    </main>
  );
}
