import { expect, open, test } from "./support.ts";

test("the policy allows nothing inline, and no other site", async ({ page }) => {
  await open(page);
  const meta = page.locator("meta[http-equiv=Content-Security-Policy]");
  const directives = ((await meta.getAttribute("content")) ?? "").split("; ");

  for (const name of ["default-src", "base-uri", "form-action"]) {
    expect(directives).toContain(`${name} 'none'`);
  }
  const sources = new Set(directives.flatMap((directive) => directive.split(" ").slice(1)));
  expect(sources).toEqual(new Set(["'none'", "'self'", "'wasm-unsafe-eval'", "blob:"]));
});

test("the core is fetched once", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await open(page);
  expect(requests.filter((url) => url.includes("puz_bg"))).toHaveLength(1);
});
