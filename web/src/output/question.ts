import { button, html } from "../dom.ts";

/** Asks for a line for `input`. It gives `undefined` for the end of the input. */
export function ask(
  parent: Element,
  prompt: string,
  stop: AbortSignal,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const finish = (answer?: string): void => {
      form.remove();
      resolve(answer);
    };
    const field = html("input", { type: "text", autocomplete: "off", autocapitalize: "off" });
    const form = html(
      "form",
      { class: "question" },
      html("label", {}, prompt || "Input:", field),
      html("button", { class: "primary small" }, "Send"),
      button({ class: "small" }, () => finish(), "No more input"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      finish(field.value);
    });
    stop.addEventListener("abort", () => finish());

    parent.append(form);
    field.focus();
  });
}
