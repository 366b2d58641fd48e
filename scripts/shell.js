import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} folder */
export function addToPath(folder) {
  process.env.PATH = folder + delimiter + (process.env.PATH ?? "");
}

/**
 * @param {string} name
 * @returns {string | undefined} The program's full path.
 */
export function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]).find(existsSync);
}

/**
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
function spawn([program = "", ...args], options) {
  // On Windows, npm and its tools are batch files, which only a shell can start.
  const shell = process.platform === "win32" && !findProgram(program)?.endsWith(".exe");
  return spawnSync(program, args, { cwd: root, stdio: "inherit", shell, ...options });
}

/**
 * @param {string[]} command
 * @returns {boolean} Whether it succeeded.
 */
export function attempt(...command) {
  return spawn(command).status === 0;
}

/**
 * @param {string[]} command
 * @returns {string | undefined} What it printed, if it succeeded.
 */
export function output(...command) {
  const { status, stdout } = spawn(command, { stdio: "pipe", maxBuffer: Infinity });
  return status === 0 ? stdout.toString().trim() : undefined;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** @param {string[]} command */
export function run(...command) {
  console.log(`> ${command.join(" ")}`);
  if (!attempt(...command)) stop(`Failed: ${command.join(" ")}`);
}

/** @param {number} leader Ends a process and all that it has started. */
function endGroup(leader) {
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]);
  else process.kill(-leader);
}

/**
 * @param {string} script Runs in a process of its own. That, and whatever it starts, ends with this one.
 * @param {string[]} args
 */
export async function runBeside(script, ...args) {
  const child = fork(script, args, { cwd: root, detached: process.platform !== "win32" });
  const end = () => child.pid && endGroup(child.pid);
  process.on("exit", end);
  // In a group of its own, it does not hear the terminal's Ctrl+C.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stop(`Stopped by ${signal}.`));
  /** @type {unknown[]} */
  const [status] = await once(child, "exit");
  process.off("exit", end);
  if (status !== 0) stop(`Failed: ${script}`);
}
