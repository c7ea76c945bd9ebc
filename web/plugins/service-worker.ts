// Builds the service worker, with the list of the site's files.

import type { Plugin } from "vite";
import { bundle, sha256, source } from "./bundle.ts";

const PAGE = "index.html";

export function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    generateBundle: {
      // The list is final only after Vite has written the page.
      order: "post",
      async handler(_, files) {
        const page = files[PAGE];
        if (page?.type !== "asset") this.error(`the build has no ${PAGE}`);
        const assets = Object.keys(files).filter((path) => path !== PAGE);
        const whole = [String(page.source), ...assets.sort()].join("\n");
        const name = sha256(whole).toString("hex", 0, 8);

        const define = { BUILD: JSON.stringify({ name, assets }) };
        const entry = source("share/offline/worker/service-worker.ts");
        const { script } = await bundle(entry, { define });
        this.emitFile({ type: "asset", fileName: "service-worker.js", source: script });
      },
    },
  };
}
