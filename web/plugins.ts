/** What the build does besides bundling. */
import ms from "milsymbol";
import type { Plugin } from "vite";

/** Puts src/early.js at the head of the page, as a file: the server's policy forbids inline scripts, and modules run too late. */
export function early(): Plugin {
  return {
    name: "early",
    async buildStart() {
      this.emitFile({ type: "asset", name: "early.js", source: await this.fs.readFile("src/early.js") });
    },
    transformIndexHtml(_, { bundle = {} }) {
      const file = Object.keys(bundle).find((name) => name.startsWith("assets/early-"));
      return [{ tag: "script", attrs: { src: `/${file}` }, injectTo: "head" }];
    },
  };
}

/** Turns each code in symbols.json into its drawing, as SVG, so that no page has to load milsymbol's megabyte. */
export function symbols(): Plugin {
  const draw = (code: string) => new ms.Symbol(code, { fill: false, monoColor: "currentColor" }).asSVG();
  return {
    name: "symbols",
    enforce: "pre",
    transform: {
      filter: { id: /\/map\/symbols\.json$/ },
      handler: (text) => JSON.stringify(JSON.parse(text, (name, code) => (name ? draw(code) : code))),
    },
  };
}
