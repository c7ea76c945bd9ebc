// Gives the site the module `virtual:player`: the page for pupils, to be written into one file.

import type { Plugin } from "vite";
import { bundle, sha256, source } from "./bundle.ts";

const NAME = "virtual:player";
const ID = `\0${NAME}`;

/** What would end the element, or change how a browser looks for its end. */
const MARKUP = /<(?=\/script|\/style|script|!--)/gi;

async function playerModule(): Promise<string> {
  const assets = { find: /^\.\/assets\.ts$/, replacement: source("share/one-file/assets.ts") };
  const built = await bundle(source("share/one-file/main.ts"), { resolve: { alias: [assets] } });
  const script = built.script.replace(MARKUP, "\\x3c");
  const style = built.style.replace(MARKUP, "\\3c ");

  const hash = (text: string): string => `sha256-${sha256(text).toString("base64")}`;
  const exported = { script, style, scriptHash: hash(script), styleHash: hash(style) };
  return Object.entries(exported)
    .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`)
    .join("\n");
}

export function player(): Plugin {
  return {
    name: "player",
    resolveId: (name) => (name === NAME ? ID : undefined),
    load: (id) => (id === ID ? playerModule() : undefined),
  };
}
