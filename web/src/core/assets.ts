// Where the compiled core and the fonts come from.

import bold from "../../generated/DejaVuSans-Bold.ttf?url";
import sans from "../../generated/DejaVuSans.ttf?url";
import mono from "../../generated/DejaVuSansMono.ttf?url";
import late from "../../generated/late.wasm?url";
import wasm from "../../generated/puz_bg.wasm?url";

export interface Assets {
  module: WebAssembly.Module;
  /** Whole URLs. A worker fetches them when a script first needs the fonts. */
  fonts: string[];
  /** The whole URL of the rest of the core, which any script may need. A worker fetches it then. */
  latePart: string;
}

const whole = (url: string): string => new URL(url, location.href).href;

export const FILES = {
  core: whole(wasm),
  latePart: whole(late),
  fonts: [sans, bold, mono].map(whole),
};

let assets: Promise<Assets> | undefined;

async function load(): Promise<Assets> {
  // With other options, Safari would not use the page's preload, and fetch the file twice.
  const response = await fetch(FILES.core, { mode: "no-cors", credentials: "include" });
  return {
    // Not every static host gives the type that compiling from the response would need.
    module: await WebAssembly.compile(await response.arrayBuffer()),
    fonts: FILES.fonts,
    latePart: FILES.latePart,
  };
}

/** All workers share them. */
export function loadAssets(): Promise<Assets> {
  assets ??= load().catch((error: unknown) => {
    assets = undefined;
    throw error;
  });
  return assets;
}
