/** @file A server and a Chromium of the check's own. RASQL and CHROMIUM name the commands. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const RASQL = process.env.RASQL ?? "./rasql";
const QUIET = ["--disable-gpu", "--disable-quic"];
const PASSWORD = "sesame";

export async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), "tilefuse-console-"));
  const database = join(folder, "db");
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });

  /** @param {string} port */
  async function serve(port) {
    const child = spawn(RASQL, ["serve", "--db", database, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
    process.on("exit", () => child.kill("SIGKILL"));
    for await (const greeting of createInterface(child.stdout))
      return { child, url: new URL("/", greeting.split(" ").at(-1)) };
    throw new Error("The server did not start.");
  }
  let server = await serve("0");

  async function kill() {
    server.child.kill("SIGKILL");
    await once(server.child, "exit");
  }

  /** Errors in scripts, and breaches of the content security policy. @type {string[]} */
  const faults = [];
  return {
    url: server.url.href,
    folder,
    faults,

    /** A browser with its own storage and password, not yet at any page. @param {string} [username] */
    async newBrowser(username) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        httpCredentials: username ? { username, password: PASSWORD } : undefined,
      });
      context.setDefaultTimeout(30_000);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      page.on(
        "console",
        (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
      );
      page.on(
        "request",
        (sent) => sent.url().includes(server.url.host) || faults.push(`A request left for ${sent.url()}`),
      );
      return page;
    },

    /** @param {string} name @param {string[]} options */
    addUser(name, ...options) {
      execFileSync(RASQL, ["user", "add", name, "--db", database, ...options], { input: `${PASSWORD}\n` });
    },

    async restart() {
      await kill();
      server = await serve(server.url.port);
    },

    async stop() {
      await Promise.all([browser.close(), kill()]);
      rmSync(folder, { recursive: true });
    },
  };
}
