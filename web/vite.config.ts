import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../src/wartable/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 1500,
  },
});
