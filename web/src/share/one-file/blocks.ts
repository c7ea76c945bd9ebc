/** The texts of the page's data blocks with this name. */
export function blocks(name: string): string[] {
  const found = document.querySelectorAll(`script[data-name="${name}"]`);
  return [...found].map((block) => block.textContent);
}
