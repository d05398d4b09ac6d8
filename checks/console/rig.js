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

/** The optimising compiler would not pay off, and would leave browsers nothing to help the server with. */
const env = { JAVA_OPTS: "-XX:TieredStopAtLevel=1", ...process.env };

export const PASSWORD = "sesame";

/** Milliseconds after which a wait is taken for a hang. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), "tilefuse-console-"));
  const database = join(folder, "db");
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });

  /** @param {string} port */
  async function serve(port) {
    const child = spawn(RASQL, ["serve", "--db", database, "--port", port], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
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

  /** As the user writer, whom a server without users does not ask for. @param {string} path @param {BodyInit} body */
  async function post(path, body) {
    const headers = { Authorization: `Basic ${btoa(`writer:${PASSWORD}`)}`, Connection: "close" };
    const response = await fetch(new URL(path, server.url), { method: "POST", body, headers });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    return text;
  }

  /** Errors in scripts, and breaches of the content security policy. @type {string[]} */
  const faults = [];
  return {
    url: server.url.href,
    folder,
    faults,

    /** A browser with its own storage, not yet at any page. @param {import("playwright-core").BrowserContextOptions} [options] */
    async newBrowser(options) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
      context.setDefaultTimeout(PATIENCE);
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

    async closeBrowsers() {
      await Promise.all(browser.contexts().map((context) => context.close()));
    },

    /** Runs a statement as another client. @param {string} query */
    send: (query) => post("rasdaman/rasql", new URLSearchParams({ query })),

    /** Imports a file as another client. @param {string} collection @param {Buffer} content */
    import(collection, content) {
      const form = new FormData();
      form.set("collection", collection);
      form.set("file", new Blob([new Uint8Array(content)]), collection);
      return post("import", form);
    },

    /** @param {string} name @param {string} role */
    addUser(name, role, password = PASSWORD) {
      const command = ["user", "add", name, "--db", database, "--role", role, "--replace"];
      execFileSync(RASQL, command, { input: `${password}\n` });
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
