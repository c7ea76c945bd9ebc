// The page's side of working offline.

/** Only a secure address has these, such as one with `https` or on this computer. */
const isSupported = "serviceWorker" in navigator && "locks" in navigator;

/** Tells the service worker that an open page needs the build with this script. */
export function holdBuild(script: string): void {
  if (!isSupported) return;
  const held = navigator.locks.request(script, { mode: "shared" }, () => new Promise(() => {}));
  // A browser that keeps no data for sites refuses, and has no build to drop either.
  held.catch(() => undefined);
}

/** Has every file of the site cached. Where the browser refuses, the site still works online. */
export async function keepOffline(): Promise<void> {
  try {
    if (isSupported) await navigator.serviceWorker.register("service-worker.js");
  } catch (error) {
    console.info("puz cannot work offline in this browser:", error);
  }
}
