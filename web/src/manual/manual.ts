import { button } from "../dom.ts";

export interface ManualOptions {
  openInEditor: (title: string, script: string) => void;
}

export function manual({ openInEditor }: ManualOptions): HTMLElement {
  return button({}, () => openInEditor("An example", "show(board(5))"), "An example");
}
