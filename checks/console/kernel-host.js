/**
 * @file Runs kernels for AgreementTest. Each line of input has rows, columns, a module and its memory, the last two in
 * base 64. The answer is a line with the memory afterwards.
 */
import { createInterface } from "node:readline";
import { instantiate, memoryOf } from "../../server/src/main/resources/io/tilefuse/server/console/kernel-instance.js";

for await (const line of createInterface(process.stdin)) {
  const [rows, columns, code, image] = line.split(" ");
  const before = Buffer.from(image, "base64");
  const memory = Buffer.from(memoryOf(before.length), 0, before.length);
  memory.set(before);
  instantiate(new WebAssembly.Module(Buffer.from(code, "base64")))(Number(rows), Number(columns));
  console.log(memory.toString("base64"));
}
