import "./style/base.css";
import { applyTheme } from "./app/theme.ts";
import { Workbench } from "./app/workbench.ts";

applyTheme();
new Workbench().start();
