// The scripts of the folder `examples`, as Markdown: a page for each, and one that lists them.

const FILES = import.meta.glob<string>("../../../examples/*.puz", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** By the first word of a file's name. All others are first steps. */
const GROUPS: Record<string, string> = {
  "": "First steps",
  tours: "Knight's tours",
  count: "Counting tours",
  pegs: "The Tower of Hanoi",
  sprouts: "Sprouts",
  own: "Your own puzzles and games",
  game: "Games of two players",
  tiling: "Tilings",
  cover: "Exact cover",
  sliding: "Sliding tiles",
  teach: "For a class",
};

interface Example {
  name: string;
  group: string;
  summary: string;
  script: string;
}

const EXAMPLES = Object.entries(FILES)
  .map(([path, script]): Example => {
    const name = path.replace(/^.*\/|\.puz$/g, "");
    const prefix = name.replace(/-.*/, "");
    const summary = /^# (.*)/.exec(script)?.[1] ?? "";
    return { name, group: prefix in GROUPS ? prefix : "", summary, script };
  })
  .sort((a, b) => Number(b.name === "welcome") - Number(a.name === "welcome"));

export function exampleList(): string {
  const groups = Object.entries(GROUPS).map(([prefix, title]) => {
    const members = EXAMPLES.filter(({ group }) => group === prefix);
    const items = members.map(({ name, summary }) => `- [**${name}** ${summary}](${name}.puz)`);
    return `## ${title}\n\n${items.join("\n")}`;
  });
  return ["# Examples", ...groups].join("\n\n");
}

/** The name of each file, and its page. */
export function examplePages(): [string, string][] {
  return EXAMPLES.map(({ name, script }) => [
    `${name}.puz`,
    `# ${name}\n\n~~~~puz\n${script.trimEnd()}\n~~~~`,
  ]);
}
