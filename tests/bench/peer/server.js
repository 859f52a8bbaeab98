// The peer: boardgame.io, holding one of Sambre's positions, with a move that does next to nothing.
//
//     node server.js SCRIPT memory|patches|files DATA
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { FlatFile, Server } = createRequire(import.meta.url)("boardgame.io/server");
const [script, variant, data] = process.argv.slice(2);

const views = ["SEAT_FRENCH", "SEAT_COALITION"].map((side) =>
  JSON.parse(readFileSync(`${script}/${side}.json`, "utf8")),
);
// Keyed by id, since the peer's patches are very slow to make for a list.
const byId = (pieces) => Object.fromEntries(pieces.map(({ id, ...piece }) => [id, piece]));
const ids = views[0].pieces.map(({ id }) => id);
// What each side sees of the other is worked out beforehand, so hiding costs the peer nothing.
const position = JSON.stringify({
  status: views[0].status,
  own: views.map(({ pieces, queue, armies, standing }) => ({
    pieces: byId(pieces),
    queue,
    armies,
    standing,
  })),
  seen: views.map(({ markers, memories }) => ({ markers, memories })),
});

const game = {
  name: "bench",
  disableUndo: true,
  deltaState: variant === "patches",
  setup: () => JSON.parse(position),
  moves: {
    march: ({ G }, hex) => {
      G.own[0].pieces[ids[hex % ids.length]].hex = hex;
    },
  },
  playerView: ({ G, playerID }) =>
    playerID === null
      ? { status: G.status, own: G.own }
      : { status: G.status, own: G.own[playerID], seen: G.seen[playerID] },
};

const db = variant === "files" ? new FlatFile({ dir: data }) : undefined;
const { appServer } = await Server({ games: [game], db, origins: [] }).run({
  port: { host: "127.0.0.1", port: 0 },
});
console.log(`listening on http://127.0.0.1:${appServer.address().port}`);
