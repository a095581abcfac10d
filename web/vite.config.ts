import { defineConfig } from "vite";
import { early, symbols } from "./plugins.ts";

export default defineConfig({
  plugins: [early(), symbols()],
  build: {
    outDir: "../src/wartable/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
    // The first with `light-dark()`. Its stand-in for older ones cannot give one part of a page another theme.
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
  },
});
