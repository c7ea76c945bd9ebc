import { mkdir, truncate, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import {
  HOSTILE,
  downloaded,
  drop,
  expectNoMarkup,
  expectScript,
  openTool,
  press,
} from "./sharing.ts";
import { expect, open, output, run, test, write } from "./support.ts";

test("dropped files can be loaded as the notice says", async ({ page }) => {
  await open(page);
  await write(page, "# draft");
  await drop(page, {
    "class.csv": Buffer.from("\ufeffname;age\r\nZoë;9\r\n", "utf16le"),
    "n.json.gz": gzipSync("[41]"),
    "tools.puz": "fn next(n) => n + 1",
    [`${HOSTILE}{"e\u0301".txt`]: "text",
  });
  const usages = page.getByRole("region", { name: "Script" }).getByRole("listitem").locator("code");
  await expect(usages).toHaveCount(4);
  await expectScript(page, "# draft");

  const [csv, json, tools, text] = await usages.allTextContents();
  await run(page, `${tools}\nprint(${csv}[1][0], next(${json}[0]), ${text})`);
  await expect(output(page)).toHaveText("Zoë 42 text");
  await expect(await openTool(page, "Files")).toContainText(HOSTILE);
  await expectNoMarkup(page);
});

test("a dropped script opens as the command reads it, beside the draft", async ({ page }) => {
  await open(page);
  await write(page, "# draft");
  const script = 'print("é")\r\nprint(2)';
  const forms = {
    "marked.puz": Buffer.from(`\ufeff${script}`),
    "wide.puz": Buffer.from(`\ufeff${script}`, "utf16le"),
    "windows.puz": Buffer.from(script, "latin1"),
  };
  for (const [name, bytes] of Object.entries(forms)) {
    await drop(page, { [name]: bytes });
    await press(page, "Open in the editor");
    await expectScript(page, 'print("é")\nprint(2)');
    if (name === "windows.puz") await expect(page.getByRole("alert")).toContainText("Windows-1252");
    await press(page, "Back to my draft");
    await expectScript(page, "# draft");
  }

  await drop(page, { "sunday.puz": "\x12\x34ACROSS&DOWN\0\0\0" });
  await press(page, "Open in the editor");
  await expect(page.getByRole("alert")).toContainText(/sunday.puz is .*crossword.*, not text/);
  await expectScript(page, "# draft");
});

test("a dropped script.puz opens at once, with the files beside it", async ({ page }) => {
  await open(page);
  await write(page, "# draft");
  await drop(page, { "script.puz": 'print(read("a.txt"))', "a.txt": "beside" });
  await expect(output(page)).toHaveText("beside");
  await press(page, "Back to my draft");
  await expectScript(page, "# draft");
  await expect(await openTool(page, "Files")).not.toContainText("script.puz");
});

test("a folder and a huge file are refused", async ({ page, context }, info) => {
  const [folder, huge] = [info.outputPath("lessons"), info.outputPath("huge.txt")];
  await mkdir(folder, { recursive: true });
  await writeFile(huge, "");
  await truncate(huge, 70_000_000);

  await open(page);
  const mouse = await context.newCDPSession(page);
  const data = { items: [], files: [folder, huge], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await mouse.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  await expect(page.getByRole("alert")).toContainText("lessons is a folder");
  await expect(page.getByRole("alert")).toContainText("huge.txt is too large");
  await expect(page.getByText("Drop files to load them")).toBeHidden();
});

test("the dialog adds, downloads and removes files", async ({ page }) => {
  await open(page);
  await write(page, 'read("a.bin")');
  const dialog = await openTool(page, "Files");
  const button = (name: string) => dialog.getByRole("button", { name });
  const buffer = Buffer.from([0, 255, 13, 10]);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add files")]);
  await chooser.setFiles({ name: "a.bin", mimeType: "text/plain", buffer });

  await expect(dialog.getByRole("list", { name: "Files" })).toContainText("4 B");
  expect(await downloaded(page, button("Download a.bin"))).toEqual(buffer);
  expect(String(await downloaded(page, button("Download the script")))).toBe('read("a.bin")');
  await button("Remove a.bin").click();
  await expect(dialog).toContainText("No files yet");
});

test("thousands of saved files download as one zip with safe names", async ({ page }) => {
  await open(page);
  const odd = String.raw`["A.txt", "a.txt", "..\\up.txt", "c:d?.txt", "nul.txt"]`;
  await run(page, `for n in 1..2000 { save(n, "n/{n}.json") }\nfor f in ${odd} { save(f, f) }`);
  const dialog = await openTool(page, "Files");
  await expect(dialog).toContainText("And 1,805 more files");

  const all = dialog.getByRole("button", { name: "Download all" });
  const files = unzipSync(await downloaded(page, all));
  const names = Object.keys(files);
  expect(names.slice(2000)).toEqual(["A.txt", "a (2).txt", ".._up.txt", "c_d_.txt", "nul_.txt"]);
  expect(strFromU8(files["n/2000.json"] ?? new Uint8Array())).toBe("2000\n");
});
