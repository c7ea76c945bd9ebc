import { defineConfig } from "vite";
import { player } from "./plugins/player.ts";
import { serviceWorker } from "./plugins/service-worker.ts";

export default defineConfig({
  // The site works under any path.
  base: "./",
  plugins: [player(), serviceWorker()],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
