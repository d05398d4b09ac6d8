/** @file Logging in and out. */
import assert from "node:assert/strict";
import { drawn, enter, eventually, holds, logIn, photograph, press, run, sees, slide } from "./hands.js";
import { CUBE, check } from "./suite.js";

check(
  "users log in and out on the page, and see nothing of each other's",
  async (page, rig) => {
    await page.getByLabel("Name", { exact: true }).fill("writer");
    await enter(page, "Password", "wrong");
    await sees(page, "#login-problem", /name or the password is wrong/);
    await photograph(page, "login");
    await logIn(page, "writer");
    await sees(page, "#user", "writer · read-write");
    assert(await page.getByText("Import files…").isVisible());
    await run(page, 'select "private"');
    await sees(page, "#history", /private/);
    assert.equal(await page.evaluate(() => document.cookie), "");
    const [cookie] = await page.context().cookies();
    assert.deepEqual([cookie.httpOnly, cookie.sameSite], [true, "Strict"]);
    const key = await page.evaluate(() => localStorage.getItem("tilefuse.session"));
    const headers = { Cookie: `${cookie.name}=${cookie.value}` };
    const status = async () => (await fetch(`${rig.url}collections?session=${key}`, { headers })).status;
    assert.equal(await status(), 200);

    await Promise.all([page.waitForEvent("load"), press(page, "Log out")]);
    await logIn(page, "reader");
    await eventually(status, 401);
    await sees(page, "#user", "reader · read-only");
    await sees(page, "#collections b", /climate/);
    assert(await page.getByText("Import files…").isHidden());
    await sees(page, "#history", "");
    await holds(page, "Statement", "");
  },
  { hasUsers: true },
);

check(
  "after a new password the page asks again, and keeps its view for the same user only",
  async (page, rig) => {
    rig.addUser("mover", "read-only");
    await photograph(page, "phone-login");
    await logIn(page, "mover");
    await run(page, CUBE);
    await drawn(page);
    await slide(page, 4);
    await photograph(page, "phone-user");
    rig.addUser("mover", "read-write", "pässwörd:2");
    await page.locator("#login-reason").waitFor();
    await logIn(page, "mover", "pässwörd:2");
    await sees(page, "#user", "mover · read-write");
    await holds(page, "Go to time", "2024-03-05");

    await page.context().clearCookies();
    await logIn(page, "reader");
    await sees(page, "#user", "reader · read-only");
    await sees(page, "#history, #status", "|");
  },
  { hasUsers: true, isPhone: true },
);
