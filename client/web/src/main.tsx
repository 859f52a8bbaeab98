import { render } from "preact";
import { FrontPage } from "./front/FrontPage";
import { Line } from "./net/line";
import { Screening } from "./net/screening";
import { Session } from "./net/session";
import { Seat } from "./ui/Seat";
import "./style/base.css";
import "./style/front.css";
import "./style/game.css";
import "./style/panel.css";
import "./style/log.css";
import "./style/map.css";
import "./style/counters.css";
import "./style/marks.css";
import "./style/story.css";

// The secret is the whole fragment, so it reaches no request log and no referrer.
const secret = location.hash.slice(1).trim();
const query = new URLSearchParams(location.search);
const [module, replay] = [query.get("module") ?? "", query.get("watch")];
const session = secret ? new Session(secret) : replay !== null && new Screening({ module, replay });
addEventListener("hashchange", () => location.reload());
render(
  session ? <Seat session={session} /> : <FrontPage line={new Line(() => ({}))} />,
  document.body,
);
