// Sets the figures out in Markdown, and holds them against the targets.

const number = (value) =>
  value.toLocaleString("en", Math.abs(value) < 1000 ? { maximumSignificantDigits: 3 } : whole);
const whole = { maximumFractionDigits: 0 };
const inUnits = (unit, size) => (value) => `${number(value / size)}${unit}`;
const [us, ms] = [inUnits(" µs", 1e-6), inUnits(" ms", 1e-3)];
const [bytes, kB, MB] = [inUnits(" B", 1), inUnits(" kB", 1e3), inUnits(" MB", 1e6)];
const times = inUnits("×", 1);

function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [rows[0], widths.map((width) => "-".repeat(width)), ...rows.slice(1)].map(line).join("\n");
}

const servers = {
  sambre: "Sambre",
  baseline: "baseline server",
  memory: "peer, in memory",
  patches: "peer, with patches",
  files: "peer, on files",
};

const comparedRows = {
  compare: {
    "orders a second": (f) => number(f.rate),
    "server CPU per order": (f) => us(f.cpuPerOrder),
    "orders a second of CPU": (f) => number(1 / f.cpuPerOrder),
    "median, at half load": (f) => ms(f.median),
    "99th percentile, at half load": (f) => ms(f.p99),
    "bytes per update": (f) => number(f.bytesPerUpdate),
    "bytes per order, to all three": (f) => number(f.bytesPerOrder),
  },
  memory: {
    "memory per open game": (f) => kB(f.bytesPerGame),
    "memory per connection": (f) => kB(f.bytesPerConnection),
  },
};

const comparison = (part, found) =>
  Object.entries(comparedRows[part] ?? {}).map(([name, cell]) => [
    name,
    ...Object.keys(servers).map((server) => cell(found[server])),
  ]);

function target(name, wanted, measured, met, shortfall, detail) {
  const verdict = met ? "met" : shortfall < Infinity ? `missed by ${times(shortfall)}` : "missed";
  return [name, wanted, detail ? `${measured} (${detail})` : measured, verdict];
}
const atLeast = (name, value, least, unit, detail) =>
  target(name, `≥ ${unit(least)}`, unit(value), value >= least, least / value, detail);
const atMost = (name, value, most, unit, detail) =>
  target(name, `≤ ${unit(most)}`, unit(value), value <= most, value / most, detail);

function comparedTargets({ sambre, baseline, ...peers }) {
  const aheadOfEveryPeer = (name, figure, unit) => {
    const best = Math.min(...Object.values(peers).map((peer) => peer[figure]));
    const own = sambre[figure];
    return target(
      `${name}, against the peer's best`,
      `< ${unit(best)}`,
      unit(own),
      own < best,
      own / best,
    );
  };
  const speed = baseline.cpuPerOrder / sambre.cpuPerOrder;
  return [
    aheadOfEveryPeer("99th percentile", "p99", ms),
    aheadOfEveryPeer("bytes per update", "bytesPerUpdate", bytes),
    atLeast("orders a second of CPU, to the baseline server's", speed, 0.6, times),
  ];
}

function crowdTargets({ games, stored, fileBytes, startSeconds, cold, warm, held }) {
  // Where the system allows too few open files, the missing connections are reckoned in.
  const missing = 2 * games - held.connections;
  const reckoned = `${number(held.connections)} held, ${missing} reckoned`;
  const opens = (name, { slowest, median }) =>
    atMost(`slowest of them to open, ${name}`, slowest, 0.02, ms, `median ${ms(median)}`);
  return [
    atMost(
      `${number(games)} open games, ${number(2 * games)} connections`,
      held.bytes + missing * held.bytesPerConnection,
      1e9,
      MB,
      missing > 0 && reckoned,
    ),
    atMost(
      "games in memory once all have left",
      held.openOnceLeft,
      0,
      number,
      `${bytes(cold.bytesLeftPerGame)} more for each game opened and left`,
    ),
    atMost(`start with ${number(stored)} stored games`, startSeconds, 1, ms, MB(fileBytes)),
    opens("from the disk", cold),
    opens("from the system's cache", warm),
  ];
}

function growthTargets({ games, moreGames, length, moreLength, spectators, moreSpectators }) {
  const grows = (name, figure, before, after) =>
    atMost(
      name,
      after[figure] / before[figure],
      1.5,
      times,
      `${us(before[figure])} to ${us(after[figure])}`,
    );
  return [
    grows("CPU per order, at 10× the games", "cpuPerOrder", games, moreGames),
    grows("CPU per order, at 10× the game's length", "cpuPerOrder", length, moreLength),
    grows("CPU per recipient, at 10× the spectators", "cpuPerUpdate", spectators, moreSpectators),
  ];
}

const rulesTargets = ({ standard, doubleBlind, fastStep, copySeconds }) => [
  atLeast("the rules alone, orders a second", standard, 500_000, number),
  atLeast("the same, double-blind", doubleBlind, 500_000, number),
  atLeast("the same, by the fast step", fastStep, 500_000, number),
  atMost("copying a state", copySeconds, 1e-6, us),
];

const targetsOf = {
  compare: comparedTargets,
  crowd: crowdTargets,
  growth: growthTargets,
  rules: rulesTargets,
};

/** Takes the figures of whichever parts were run. */
export function report(figures) {
  const parts = Object.entries(figures);
  const compared = parts.flatMap(([part, found]) => comparison(part, found));
  const targets = parts.flatMap(([part, found]) => targetsOf[part]?.(found) ?? []);
  return [
    [["", ...Object.values(servers)], ...compared],
    [["", "target", "measured", ""], ...targets],
  ]
    .filter((rows) => rows.length > 1)
    .map(table)
    .join("\n\n");
}
