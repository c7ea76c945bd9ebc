// Opens the workbench, or for a pupil's link only the puzzle. Neither loads the other.

import "./style/base.css";
import { applyTheme } from "./app/theme.ts";
import { loadAssets } from "./core/assets.ts";
import { isForPupils } from "./share/link/fragment.ts";
import { holdBuild, keepOffline } from "./share/offline/register.ts";

/** It ends with the first result. */
async function openPage(): Promise<void> {
  const isPupil = isForPupils(location.hash);
  addEventListener("hashchange", () => {
    if (isPupil || isForPupils(location.hash)) location.reload();
  });

  if (isPupil) {
    const { showPupilPage } = await import("./share/pupil/page.ts");
    await showPupilPage(location.hash);
  } else {
    const { Workbench } = await import("./app/workbench.ts");
    await new Workbench().start();
  }
}

applyTheme();
holdBuild(import.meta.url);
// The core compiles while the page loads. If that fails, the first run says so.
void Promise.all([openPage(), Promise.allSettled([loadAssets()])]).then(keepOffline);
