// Finds the file that the setting `puz.path` stands for.

import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";

export interface Places {
  /** The value of `PATH`. */
  searchPath: string;
  home: string;
  /** Where a relative path starts. Without it, such a path names nothing. */
  project: string | undefined;
}

/**
 * The program's absolute path. Left to the system, a bare name could mean a file in the opened
 * folder: Windows looks there first, and so does a `PATH` that starts with `.` or an empty entry.
 */
export function locate(setting: string, places: Places): string | undefined {
  const file = process.platform === "win32" ? setting.replace(/(\.exe)?$/i, ".exe") : setting;
  return candidates(file, places).find(isProgram);
}

function candidates(file: string, { searchPath, home, project }: Places): string[] {
  if (isAbsolute(file)) return [file];
  if (/^~[/\\]/.test(file)) return [join(home, file.slice(2))];
  if (basename(file) !== file) return project === undefined ? [] : [join(project, file)];

  const folders = searchPath.split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, file));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
