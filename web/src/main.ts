// Opens the workbench, or for a pupil's link only the puzzle. Neither loads the other.

import "./style/base.css";
import { applyTheme } from "./app/theme.ts";
import { loadAssets } from "./core/assets.ts";
import { html } from "./dom.ts";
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

/** Such as a part of the page that cannot be fetched, which would leave it blank. */
function tellOfFailure(error: unknown): never {
  const message = "puz could not be loaded. Check the connection, and reload the page.";
  document.body.prepend(html("p", { class: "notice error", role: "alert" }, message));
  throw error;
}

applyTheme();
holdBuild(import.meta.url);
// The core compiles while the page loads. If that fails, the first run says so.
void Promise.all([openPage().catch(tellOfFailure), Promise.allSettled([loadAssets()])]).then(
  keepOffline,
);
