/** @file Shared views. */
import assert from "node:assert/strict";
import { draw, drawn, eventually, holds, logIn, photograph, press, probe, run, sees, slide, spot } from "./hands.js";
import { CUBE, check } from "./suite.js";

/** @typedef {import("./suite.js").Page} Page */

/** Shares a view of the sixth day. @param {Page} page */
async function share(page) {
  await draw(page, CUBE);
  await press(page, "Zoom in");
  await slide(page, 5);
  await press(page, "Share");
  const link = await page.getByLabel("Link").inputValue();
  await press(page, "Done");
  return link;
}

/** A test in which a reader has joined a writer's view. @param {string} name @param {(writer: Page, reader: Page, rig: import("./suite.js").Rig) => Promise<unknown>} steps */
function checkTogether(name, steps) {
  /** @param {Page} writer @param {import("./suite.js").Rig} rig */
  const meet = async (writer, rig) => {
    await logIn(writer, "writer");
    const link = await share(writer);
    await sees(writer, "#connection", "");
    const reader = await rig.newBrowser();
    await reader.goto(link);
    await logIn(reader, "reader");
    await holds(reader, "Go to time", "2024-03-06");
    await holds(reader, "Statement", CUBE);
    await sees(writer, "#members li", "reader");
    await steps(writer, reader, rig);
  };
  check(name, meet, { hasUsers: true });
}

/** @param {Page} one @param {Page} other */
function agree(one, other) {
  const seen = async (/** @type {Page} */ page) => JSON.stringify(await probe(page, 90, 40));
  return eventually(async () => (await seen(one)) === (await seen(other)), true);
}

checkTogether("in a shared view query, viewport, slider and pointers follow, both ways", async (writer, reader) => {
  await agree(writer, reader);
  await run(reader, "select c * 2 from climate as c");
  await holds(writer, "Statement", "select c * 2 from climate as c");
  await drawn(writer);
  await press(reader, "Zoom in");
  await Promise.all([slide(writer, 7), slide(reader, 9)]);
  await agree(writer, reader);
  await writer.mouse.move(...(await spot(writer, -120, -60)));
  const [x, y] = await spot(reader, -120, -60);
  await sees(reader, ".pointer", "writer");
  await eventually(async () => {
    const mark = await reader.locator(".pointer").boundingBox();
    return mark && Math.hypot(mark.x - x, mark.y - y) < 2;
  }, true);
  await photograph(reader, "shared");
});

checkTogether("in a shared view nobody types or writes for another", async (writer, reader) => {
  await writer.getByLabel("Statement").fill("select avg_");
  await run(reader, "select c[0:3, *:*, *:*] from climate as c");
  await sees(writer, "#status", /^4 × 300 × 600/);
  await writer.keyboard.type("cells");
  await holds(writer, "Statement", "select avg_cells");
  await photograph(writer, "typing");
  await writer.locator("#origin").click();
  await holds(writer, "Statement", "select c[0:3, *:*, *:*] from climate as c");
  await sees(writer, "#history", /^select avg_cells/);

  await run(reader, "drop collection climate");
  await sees(reader, "#problem", /reader is read-only/);
  // The console shares no statement that writes, so this one is sent as another client could send it.
  await reader.evaluate(() => {
    const id = /view=(\w+)/.exec(location.hash)?.[1];
    const socket = new WebSocket(`ws://${location.host}/shared/${id}?session=${localStorage["tilefuse.session"]}`);
    socket.onopen = () => socket.send(JSON.stringify({ view: { query: "drop collection climate" } }));
  });
  await sees(writer, "#problem", /not run for you/);
  assert.doesNotMatch(await writer.getByLabel("Statement").inputValue(), /drop/);
  await run(writer, CUBE);
  await sees(reader, "#status", /^24 × 300 × 600/);
});

checkTogether("a URL's credentials stay out of a shared view, and a notice says so", async (writer, reader) => {
  const asked = /** @type {string[]} */ ([]);
  reader.on("request", (request) => asked.push(request.url()));
  for (const url of ["https://me:secret@127.0.0.1/a.nc", "HTTP://127.0.0.1/a.nc?token=secret"]) {
    await run(writer, `select c[0:3, *:*, *:*] from climate as c -- "${url}"`);
    await sees(writer, "#status", /^4 × 300 × 600/);
    await sees(writer, "#connection", /not passed on/);
    await writer.locator("#share").click();
    await holds(writer, "Link", /#view=\w+$/);
    await press(writer, "Done");
    await run(writer, 'select c[0:4, *:*, *:*] from climate as c -- "https://127.0.0.1/open.nc"');
    await sees(reader, "#status", /^5 × 300 × 600/);
    await sees(writer, "#connection", "");
  }
  assert.doesNotMatch(asked.join("\n"), /secret/);
});

checkTogether("a shared view outlives a restart of the server", async (writer, reader, rig) => {
  await rig.restart();
  await logIn(writer, "writer");
  await logIn(reader, "reader");
  await sees(writer, "#members li", "reader");
  await sees(reader, "#members li", "writer");
  await drawn(writer);
  await slide(writer, 20);
  await holds(reader, "Go to time", "2024-03-21");
  await agree(writer, reader);
});

check("a shared link brings its view back after a restart with no tab open", async (page, rig) => {
  const link = await share(page);
  await page.close();
  await rig.restart();
  const later = await rig.newBrowser();
  await later.goto(link);
  await holds(later, "Go to time", "2024-03-06");
  await holds(later, "Statement", CUBE);

  const other = await rig.newBrowser();
  await other.goto(link.replace(/view=\w/, "view=_").slice(0, -9));
  await sees(other, "#connection", /Nothing is shared here yet/);
});
