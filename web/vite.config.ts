import { defineConfig, type Plugin } from "vite";

/** Puts src/early.js at the head of the page, as a file: the server's policy forbids inline scripts, and modules run too late. */
function early(): Plugin {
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

export default defineConfig({
  plugins: [early()],
  build: {
    outDir: "../src/wartable/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 1500,
    // The first with `light-dark()`. Its stand-in for older ones cannot give one part of a page another theme.
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
  },
});
