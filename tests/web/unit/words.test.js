import assert from "node:assert/strict";
import { test } from "node:test";
import { shortName } from "../../../client/web/src/game/roster";
import * as pb from "../../../client/web/src/pb";
import { durationText, mpText, nameIn } from "../../../client/web/src/words";
import { manualHtml } from "../../../client/web/tools/manual.js";

test("movement points are written in fractions", () => {
  assert.deepEqual([0, 2, 4, 7, 20].map(mpText), ["0", "½", "1", "1¾", "5"]);
});

test("a value that a newer server has added has no name, and breaks nothing", () => {
  assert.deepEqual([nameIn(pb.Phase, pb.Phase.COMBAT), nameIn(pb.Phase, 99)], ["combat", ""]);
});

test("a clock shows its two largest units, and never less than nothing", () => {
  assert.deepEqual([-3, 65, 3725, 180_000].map(durationText), [
    "0:00",
    "1:05",
    "1 h 2 min",
    "2 d 2 h",
  ]);
});

test("a long name is cut down to the word that tells who it is", () => {
  const names = ["Pirch II", "Prince of Orange", "Vandamme artillery", "lower case only"];
  assert.deepEqual(names.map(shortName), ["Pirch II", "Orange", "Vandamme", "lower case only"]);
});

test("the manual has an anchor for each section and each rule", () => {
  const html = manualHtml("## 3. Headquarters\n\n**3.2** A [path](terminal.md).\n\n**Note** this.");
  assert.match(html, /<a href="#3">3\. Headquarters<\/a>.*<h2 id="3">/s);
  assert.match(html, /<p id="3\.2"><strong>3\.2<\/strong> A path\.<\/p>\s*<p><strong>Note/);
});
