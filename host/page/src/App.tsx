import {
  Bot,
  Box,
  CaseUpper,
  Flag,
  History,
  LogIn,
  ScanLine,
  Send,
  TextSearch,
  Users,
  Wrench,
} from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { library, TableProgress } from "./library";
import { isPupil } from "./role";
import { link, route } from "./route";
import { outage } from "./server";
import { showLetters } from "./settings";
import { Toggle } from "./ui/controls";
import { Notice, notice } from "./ui/Notice";
import { ClassView } from "./views/class/ClassView";
import { JoinView } from "./views/class/JoinView";
import { SendView } from "./views/class/SendView";
import { seat } from "./views/class/seat";
import { classState, queue } from "./views/class/state";
import { CubeView } from "./views/cube/CubeView";
import { HistoryView } from "./views/history/HistoryView";
import { LookupView } from "./views/lookup/LookupView";
import { RaceView } from "./views/race/RaceView";
import { RobotView } from "./views/robot/RobotView";
import { ScanView } from "./views/scan/ScanView";
import { SetupView } from "./views/setup/SetupView";

const EVERYONES = [
  { name: "robot", title: "Robot", Icon: Bot, View: RobotView },
  { name: "cube", title: "Cube", Icon: Box, View: CubeView },
  { name: "race", title: "Race", Icon: Flag, View: RaceView },
  { name: "lookup", title: "Lookup", Icon: TextSearch, View: LookupView },
  { name: "scan", title: "Scan", Icon: ScanLine, View: ScanView },
];
const TEACHERS = [
  { name: "history", title: "History", Icon: History, View: HistoryView },
  { name: "setup", title: "Set up", Icon: Wrench, View: SetupView },
];
const CLASS = { name: "class", title: "Class", Icon: Users, View: ClassView };
const SEND = { name: "send", title: "Send", Icon: Send, View: SendView };
const JOIN = { name: "join", title: "Join", Icon: LogIn, View: JoinView };

/** The page opens on the first. */
function offeredViews() {
  if (!isPupil) return [...(classState.value ? [CLASS] : []), ...EVERYONES, ...TEACHERS];
  return seat.value === "joined" ? [...EVERYONES, SEND] : [];
}

export function App() {
  const views = offeredViews();
  const current = views.find(({ name }) => name === route.value.view) ?? views[0] ?? JOIN;
  const queued = queue.value?.length ?? 0;
  useLayoutEffect(() => {
    document.title = `${current.title} · Cuber`;
    notice.value = undefined;
  }, [current]);
  const failure = library.value?.failure;
  useLayoutEffect(() => {
    if (failure) notice.value = failure;
  }, [failure]);
  if (isPupil && !seat.value) return null;
  return (
    <>
      <header>
        <h1>
          <img src="/logo.svg" alt="" />
          Cuber
        </h1>
        <nav aria-label="Views">
          {views.map(({ name, title, Icon }) => (
            <a key={name} href={link(name)} aria-current={name === current.name ? "page" : undefined}>
              <Icon />
              {title}
              {name === CLASS.name && queued > 0 && <b class="count">{queued}</b>}
            </a>
          ))}
        </nav>
        <TableProgress />
        <Toggle state={showLetters} icon={CaseUpper}>
          Letters
        </Toggle>
      </header>
      <main class={`${current.name}-view`}>
        <current.View />
      </main>
      <Notice lasting={outage.value} />
    </>
  );
}
