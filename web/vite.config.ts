import { defineConfig } from "vite";

export default defineConfig({
  // The site works under any path.
  base: "./",
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
