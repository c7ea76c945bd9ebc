import { randomBytes } from "node:crypto";
import {
  HOSTILE,
  drop,
  expectNoMarkup,
  expectScript,
  linkIn,
  linkOf,
  openTool,
  press,
  sampleLink,
  scriptLink,
} from "./sharing.ts";
import { editor, enter, expect, open, output, run, test, write } from "./support.ts";

const LINK = "Link to the script";

test("a copied link runs the script, whatever mail has done to it", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page);
  await write(page, `print("Rössel ♞ ${HOSTILE}")`);
  const dialog = await openTool(page, "Share");
  await press(dialog, "Copy link to the script");
  await expect(dialog).toContainText("Copied");
  await expect(dialog).toContainText("nothing to play");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#[A-Za-z0-9]+$/);

  const [head, tail] = [link.slice(0, -20), link.slice(-20)];
  const encoded = `%${tail.charCodeAt(0).toString(16)}${tail.slice(1)}`;
  const other = await context.newPage();
  for (const form of [link, `${link}).`, `${head}%0D%0A> ${tail}`, `${head}%2520${encoded}`]) {
    await other.goto("about:blank");
    await other.goto(form);
    await expect(output(other)).toContainText(`Rössel ♞ ${HOSTILE}`);
  }
  await expectNoMarkup(other);
});

test("the sample of version 1 opens", async ({ page }) => {
  await page.goto(await sampleLink("script-1"));
  await expect(output(page)).toContainText("Zoë moves 3 discs in 7 moves");
});

test("a bad link says so, and leaves the draft alone", async ({ page }) => {
  await open(page);
  await write(page, "print(1)");
  const link = scriptLink('print("a script of some length")');
  const changed = link.at(-12) === "a" ? "b" : "a";
  const bad = [
    [link.slice(0, -1), "cut off or damaged"],
    [link.slice(0, -20), "cut off or damaged"],
    ["./#pu", "cut off or damaged"],
    [link.slice(0, -12) + changed + link.slice(-11), "cut off or damaged"],
    [linkOf({ script: 3, files: [] }), "cut off or damaged"],
    [linkOf({ script: "", files: [{ name: "a", size: 9 }] }), "cut off or damaged"],
    [linkOf({}, "", "puz2s"), "later version"],
    [scriptLink(" ".repeat(30_000_000)), "too large"],
  ] as const;

  for (const [address, message] of bad) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(message);
    await expectScript(page, "print(1)");
    await press(page, "Dismiss");
  }
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("too large");
  await expectScript(page, "print(1)");
});

test("a new fragment is followed, and Back returns", async ({ page }) => {
  await open(page);
  await write(page, "print(1)");
  await page.goto(scriptLink("print(20 + 2)"));
  await expect(output(page)).toHaveText("22");
  await page.goto(scriptLink("print(30 + 3)"));
  await expect(output(page)).toHaveText("33");

  await page.goBack();
  await expect(output(page)).toHaveText("22");
  await page.goBack();
  await expectScript(page, "print(1)");
});

test("a link takes the files that were read, and leaves the person's own alone", async ({
  page,
}) => {
  await open(page);
  await drop(page, { "a.txt": "first", "private.txt": "unread" });
  await expect(page.getByText('read("a.txt")')).toBeVisible();
  await run(page, 'print(read("a.txt"))');
  const dialog = await openTool(page, "Share");
  const choice = dialog.getByRole("checkbox", { name: /a\.txt/ });
  await expect(choice).toBeChecked();
  await expect(dialog).not.toContainText("private.txt");
  const withFile = await linkIn(dialog, LINK);
  await choice.uncheck();
  const without = await linkIn(dialog, LINK);
  await press(dialog, "Close");

  await drop(page, { "a.txt": "second" });
  await expect(page.getByText("is replaced")).toBeVisible();
  await page.goto(withFile);
  await expect(page.getByText("Script from a link, with a.txt")).toBeVisible();
  await expect(output(page)).toHaveText("first");
  await page.goto(scriptLink('save("third", "a.txt")'));
  await expect(output(page)).toContainText("a.txt");
  await press(page, "Back to my draft");
  await editor(page).press("Control+Enter");
  await expect(output(page)).toHaveText("second");

  await page.goto("about:blank");
  await page.goto(without);
  await expect(output(page).getByRole("alert")).toContainText("a.txt");
});

test("a link's script has only its own files, and those dropped for it", async ({ page }) => {
  await open(page);
  await drop(page, { "dropped.txt": "private" });
  await expect(page.getByText("is ready")).toBeVisible();
  await run(page, 'save("mine", "saved.txt")');

  const peek = 'read("dropped.txt")';
  await page.goto(
    linkOf({ script: "6 * 7", files: [{ name: "peek.puz", size: peek.length }] }, peek),
  );
  await expect(output(page)).toHaveText("42");
  for (const name of ["dropped.txt", "saved.txt"]) await enter(page, `read("${name}")`, "Failed");
  await drop(page, { "given.txt": "given" });
  await expect(page.getByText("is ready")).toBeVisible();
  await run(page, 'for f in ["saved.txt", "new.txt"] { save(read("given.txt"), f) }');
  await press(await openTool(page, "Files"), "Open peek.puz");
  await expect(output(page).getByRole("alert")).toContainText("dropped.txt");

  await press(page, "Back to my draft");
  await run(page, 'print(read("dropped.txt"), read("saved.txt"), read("given.txt"))');
  await expect(output(page)).toHaveText("private mine given");
  await enter(page, 'read("new.txt")', "Failed");

  await press(await openTool(page, "Files"), "Open Script from a link");
  await run(page, 'read("dropped.txt")', "Failed");
});

test("a link's files stay with it in the history, and join the draft", async ({ page }) => {
  const expectFileAfterReload = async (): Promise<void> => {
    await page.reload();
    await expect(page.getByText("Script from a link, with a.txt")).toBeVisible();
    await run(page, 'print(read("a.txt"))');
    await expect(output(page)).toHaveText("sent");
  };
  await page.goto(linkOf({ script: "1", files: [{ name: "a.txt", size: 4 }] }, "sent"));
  await press(page, "Make this my draft");
  await press(page, "Undo");
  await expectFileAfterReload();
  await press(page, "Back to my draft");
  await press(page, "Open them");
  await expectFileAfterReload();

  await enter(page, 'save("saved", "b.txt")');
  await press(page, "Make this my draft");
  await run(page, 'print(read("a.txt"), read("b.txt"))');
  await expect(output(page)).toHaveText("sent saved");
});

test("a long link comes with a warning", async ({ page }) => {
  await open(page);
  await write(page, `# ${randomBytes(2000).toString("hex")}`);
  await expect(await openTool(page, "Share")).toContainText("This link is very long");
});
