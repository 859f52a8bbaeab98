import { render } from "preact";
import { FrontPage } from "./front/FrontPage";
import { Line } from "./net/line";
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

// The secret is the whole fragment, so it reaches no request log and no referrer.
const secret = location.hash.slice(1).trim();
addEventListener("hashchange", () => location.reload());
render(
  secret ? <Seat session={new Session(secret)} /> : <FrontPage line={new Line(() => ({}))} />,
  document.body,
);
