import { render } from "preact";
import { App } from "./App";
import { isPupil } from "./role";
import { listen } from "./server";
import { attendClass } from "./views/class/seat";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/controls.css";
import "./styles/cube.css";
import "./views/robot/robot.css";
import "./views/robot/brick.css";
import "./views/cube/cube-view.css";
import "./views/cube/follow/follow.css";
import "./views/race/race.css";
import "./views/lookup/lookup.css";
import "./views/scan/scan.css";
import "./views/setup/setup.css";
import "./views/history/history.css";
import "./views/class/class.css";

if (isPupil) attendClass();
else listen();
// A file that is dropped beside its target would otherwise open in the browser.
for (const name of ["dragover", "drop"] as const) {
  addEventListener(name, (event) => event.target instanceof HTMLTextAreaElement || event.preventDefault());
}
// The letters on 3D stickers are drawn once, so the font must be there first.
document.fonts.load("700 1rem Outfit").finally(() => render(<App />, document.body));
