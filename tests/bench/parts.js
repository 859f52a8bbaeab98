// The measurements. Each part returns figures in seconds and bytes, and judges nothing.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as rig from "./rig.js";

const GAMES = 500;
const DESCRIPTORS_KEPT_BACK = 128; // by the server, for its database

const progress = (text) => console.error(`  ${text}`);

/** Runs each measurement several times, by turns, and gives the median of each figure. */
async function medians(rounds, measurements) {
  const runs = Object.fromEntries(Object.keys(measurements).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measurements)) {
      progress(name);
      runs[name].push(await measure());
    }
  }
  const middle = (list, figure) =>
    list.map((run) => run[figure]).sort((a, b) => a - b)[(list.length - 1) >> 1];
  const merged = (list) =>
    Object.fromEntries(Object.keys(list[0]).map((figure) => [figure, middle(list, figure)]));
  return Object.fromEntries(Object.entries(runs).map(([name, list]) => [name, merged(list)]));
}

/** One job against a new server on new data. The peer makes its games as they are joined. */
function trial(server, job) {
  if (server.dialect === "peer") rig.clearData();
  else rig.plant(job);
  return rig.serving(server, ({ drive }) => drive({ do: "play", ...job }));
}

async function fullThenHalfLoad(server, job) {
  const full = await trial(server, job);
  const stretch = Math.ceil(job.stretch / 2); // so that it takes as long
  const { median, p99 } = await trial(server, { ...job, stretch, rate: full.rate / 2 });
  return { ...full, median, p99 };
}

const smaller = (number, brief) => (brief ? Math.ceil(number / 10) : number);

async function sideBySide({ brief, lineBytes }) {
  const games = smaller(GAMES, brief);
  let replyBytes;
  return {
    ...(await medians(brief ? 1 : 3, {
      sambre: async () => {
        const found = await fullThenHalfLoad(rig.sambre, { games, stretch: 60 });
        replyBytes = found.bytesPerOrder / 3;
        return found;
      },
      baseline: () => fullThenHalfLoad(rig.baseline(lineBytes, replyBytes), { games, stretch: 60 }),
      memory: () => fullThenHalfLoad(rig.peer("memory"), { games, stretch: 24 }),
    })),
    ...(await medians(1, {
      patches: () => fullThenHalfLoad(rig.peer("patches"), { games, stretch: 8 }),
      files: () => fullThenHalfLoad(rig.peer("files"), { games, stretch: 4 }),
    })),
  };
}

function memory({ brief, lineBytes }) {
  const games = smaller(4 * GAMES, brief);
  const hold = (server) => () =>
    trial(server, { do: "hold", games, connections: 2 * games, stretch: 10 });
  return medians(1, {
    sambre: hold(rig.sambre),
    baseline: hold(rig.baseline(lineBytes, lineBytes)),
    memory: hold(rig.peer("memory")),
    patches: hold(rig.peer("patches")),
    files: hold(rig.peer("files")),
  });
}

async function openGames(url) {
  const metrics = await (await fetch(new URL("/metrics", url))).text();
  return Number(metrics.match(/^sambre_open_games (\S+)/m)[1]);
}

async function crowded({ brief }) {
  const games = smaller(10_000, brief);
  const stored = 10 * games;
  const job = { games, stretch: 20 };
  progress(`storing ${stored} games`);
  rig.plant({ ...job, young: stored - games });
  const fileBytes = statSync(`${rig.data}/sambre.db`).size;

  progress("opening them one at a time");
  const visits = { ...job, do: "visit", visits: games / 20, newcomers: 1 };
  rig.dropFromCache();
  const opening = await rig.serving(rig.sambre, ({ drive, startSeconds }) => ({
    startSeconds,
    cold: drive(visits),
    warm: drive(visits),
  }));

  const connections = Math.min(2 * games, rig.openFiles - DESCRIPTORS_KEPT_BACK);
  progress(`holding ${games} open, with ${connections} connections`);
  const held = await rig.serving(rig.sambre, async ({ drive, url }) => {
    const figures = drive({ ...job, do: "hold", connections });
    await sleep(2000);
    return { ...figures, openOnceLeft: await openGames(url) };
  });
  return { games, stored, fileBytes, ...opening, held };
}

function growth({ brief }) {
  const games = smaller(GAMES, brief);
  const run = (job) => () => trial(rig.sambre, job);
  const few = { games: smaller(200, brief), stretch: 100 };
  const watched = { games: smaller(50, brief), stretch: 100 };
  return medians(1, {
    games: run({ games, stretch: 60 }),
    moreGames: run({ games: 10 * games, stretch: 10 }),
    length: run(few),
    moreLength: run({ ...few, laps: 9 }),
    spectators: run({ ...watched, spectators: 10 }),
    moreSpectators: run({ ...watched, spectators: 100 }),
  });
}

function rules() {
  const { benchmarks } = rig.runJson([
    rig.program("rules_bench"),
    "--benchmark_format=json",
    "--benchmark_filter=^(decide_and_apply|fast_step|copy_state)",
  ]);
  const named = (wanted) => benchmarks.find(({ name }) => name === wanted);
  const copy = named("copy_state");
  return {
    standard: named("decide_and_apply/standard").items_per_second,
    doubleBlind: named("decide_and_apply/double_blind").items_per_second,
    fastStep: named("fast_step").items_per_second,
    copySeconds: copy.cpu_time * { ns: 1e-9, us: 1e-6 }[copy.time_unit],
  };
}

export const parts = { compare: sideBySide, memory, crowd: crowded, growth, rules };
