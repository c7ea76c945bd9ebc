// The script of a page that is one file.

import "../../style/base.css";
import { applyTheme } from "../../app/theme.ts";
import { showPupilPage } from "../pupil/page.ts";
import { blocks } from "./blocks.ts";

applyTheme();
void showPupilPage(blocks("assignment")[0] ?? "", Infinity);
