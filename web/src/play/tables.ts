// The table for each type of layout.

import type { Layout } from "../../generated/puz.js";
import { BoardTable } from "./board/table.ts";
import { ListedTable } from "./listed.ts";
import { PegsTable } from "./pegs/table.ts";
import { SpotsTable } from "./spots/table.ts";
import type { LayoutOf, Table, TableHost } from "./table.ts";

type TableClass<Type extends Layout["type"]> = new (
  host: TableHost,
  first: LayoutOf<Type>,
) => Table<LayoutOf<Type>>;

const TABLES: { [Type in Layout["type"]]: TableClass<Type> } = {
  board: BoardTable,
  spots: SpotsTable,
  listed: ListedTable,
  pegs: PegsTable,
};

/** The table must be shown only layouts of this type. */
export function tableFor(layout: Layout, host: TableHost): Table {
  return new (TABLES[layout.type] as TableClass<Layout["type"]>)(host, layout);
}
