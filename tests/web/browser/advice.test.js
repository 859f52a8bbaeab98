import assert from "node:assert/strict";
import { it } from "node:test";
import { PHONE } from "../support/chromium.js";
import { moment, passUntil, suite, whoActs } from "../support/harness.js";

suite("the computer's advice", (harness) => {
  it("gives a hint with its reason, and reviews the game afterwards, on a phone", async () => {
    const player = await harness.person(PHONE);
    await player.createGame({ scenario: "quatre-bras", seat: "French", bot: "Beginner" });
    await passUntil([player], moment(/morning French movement/));
    await player.press("What would the computer do?");
    await player.sees(/^[A-Z][^.]+\.$/, ".draft .advice");
    await player.assertInView(".draft .advice");
    await player.shoot("hint");
    await player.click(player.page.locator("[data-control=confirm]"));

    await passUntil([player], moment(/evening French movement/));
    await whoActs([player]);
    await player.press("Game");
    await player.press("Resign");
    await player.press("Resign", player.page.locator("dialog"));
    await player.press("Review my game");
    const review = "[aria-label='Review of your game']";
    await player.sees(/would have been worth about \d+ SP more/, review);
    assert.ok(await player.count(`${review} .advice li`));
    await player.shoot("review");
    await player.assertAccessible();
    await player.press(/^Show .* as you saw it/);
    await player.page.getByRole("slider", { name: "Step" }).waitFor();
    await player.sees(/would have been worth/, "[aria-label='The computer’s moves']");
    assert.ok(await player.count(".better > *"));
    await player.shoot("review-shown");
    await player.press("Step forward");
    assert.equal(await player.count(".better"), 0);
  });
});
