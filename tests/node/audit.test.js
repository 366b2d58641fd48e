import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { scenarioFromLink, Simulation } from "wayleap";
import { BODIES, PIT, yard } from "../audited-level.js";
import { example } from "../manual.js";
import { fromSource } from "../source.js";

const cli = resolve("dist/cli.js");
const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));

const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
const wayleap = (...args) => node(cli, ...args);
const read = (path) => readFileSync(join(folder, path), "utf8");
const reportOf = (...args) => JSON.parse(wayleap("audit", ...args, "--json").stdout);

function save(contents, name = "scenario.json") {
  writeFileSync(join(folder, name), contents.version ? JSON.stringify(contents) : contents);
  return name;
}

save("v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4\n", "floor.obj");
const FILLED = { ...PIT, max: [20, 0, 14] };

const flat = (names = ["coin"], y = 0.5) => ({
  version: 1,
  level: { mesh: { url: "./floor.obj" } },
  audit: { spawns: [[1, 0, 1]], targets: names.map((name) => ({ name, at: [4, y, 4] })) },
});

test("a target that the search among props has not settled is called undecided, in print and on the page", async () => {
  const props = Array.from({ length: 9 }, (_, index) => {
    const [x, z] = [4 * (index % 3), 4 * Math.floor(index / 3)];
    return { min: [x, 0, z], max: [x + 2, 0.3, z + 2], path: [[0, 4, 0]], speed: 1, when: "ridden" };
  });
  const lifts = save({
    version: 1,
    level: { boxes: [{ min: [-5, -1, -5], max: [15, 0, 15] }], props },
    audit: { spawns: [[-4, 0, 2]], targets: [{ name: "coin", at: [3, 8.6, 3] }] },
  });
  assert.match(wayleap("audit", lifts).stdout, /and 1 undecided[^]*out of budget[^]*coin .* undecided/);
  const [report, { titleOf, verdictOf, wayOf }] = [reportOf(lifts), await fromSource("shell/audit/items.js")];
  assert.match(verdictOf(report), /a player may /);
  assert.match(titleOf(report.findings.at(-1)), /undecided/);
  assert.match(wayOf(report.targets[0]), /out of budget/);
});

test("a sound level gives 0, and nothing on standard error", () => {
  const { status, stdout, stderr } = wayleap("audit", save(flat()));
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /No findings; 1 of 1 target in reach/);
});

test("findings are told as they come, and then by cause with the worst first", () => {
  const { status, stdout } = wayleap("audit", save(yard()));
  assert.equal(status, 1);
  assert.match(stdout, /^Found trap-1: .*\nFound unreachable-1: .*\n\n== Audit: The yard ==\n3 findings with 2 causes/);
  assert.match(stdout, /1\. trap-1: .*\n +2\. unreachable-1: .*"gem".*\n +The same cause: ruby\./);
  assert.match(stdout, /crate .* s +walk, jump.* \d+%: jump/);
  assert.match(stdout, /The explorer made/);
  assert.doesNotMatch(stdout, /Fix the/);
});

test("a terminal sees the progress of the bake and the audit, and then a clean line", () => {
  const { stderr } = node("--import", "data:text/javascript,process.stderr.isTTY=true", cli, "audit", save(flat()));
  assert.match(stderr, /Baking: \d+%.*Auditing: \d+%/s);
  assert.ok(stderr.endsWith("\r\x1b[K") && !stderr.includes("\n"));
});

test("an accepted finding is counted, and fails nothing", () => {
  const scenario = flat();
  scenario.audit.targets.push({ name: "star", at: [4, 9, 4] });
  scenario.audit.accepted = [{ kind: "unreachable", target: "star", at: [4, 9, 4] }];
  const { status, stdout } = wayleap("audit", save(scenario));
  assert.equal(status, 0);
  assert.match(stdout, /Accepted as intended: 1 finding\./);
});

test("fixes are searched on request, once for each cause", () => {
  const { findings } = reportOf(save(yard()), "--fixes");
  assert.deepEqual(
    findings.map(({ fixSought, levelFix, fix }) => [fixSought, Boolean(levelFix ?? fix)]),
    [
      [true, true],
      [true, true],
      [false, false],
    ],
  );
});

test("what cannot be audited is refused by its path, and a level with a scenario that works", () => {
  const { level, audit } = flat();
  const late = { ...audit, targets: [{ name: "coin", at: [4, 0, 4], after: "key" }] };
  for (const [own, path] of [
    [undefined, "audit.spawns: "],
    [{ targets: [] }, "audit.spawns: "],
    [late, "audit.targets[0].after: "],
  ]) {
    const { status, stderr } = wayleap("audit", save({ version: 1, level, audit: own }));
    assert.ok(status === 2 && stderr.startsWith(path), stderr);
  }
  const { status, stderr } = wayleap("audit", "floor.obj");
  assert.equal(status, 2);
  assert.equal(reportOf(save(stderr.trim().split("\n").at(-1))).spawns.length, 1);
  assert.match(wayleap("audit", save({ version: 1 })).stderr, /^audit: is missing/);
});

test("every witness of every body replays", () => {
  const report = reportOf(save(yard({ panes: BODIES })), "--witnesses", "bodies/all");
  assert.deepEqual(report.targets, report.panes[0].targets);
  const claims = report.panes.flatMap(({ targets, findings }) => [...targets, ...findings]);
  const shown = claims.filter(({ status, kind }) => status === "reachable" || kind === "trap");
  assert.equal(new Set(claims.flatMap(({ witness }) => witness ?? [])).size, 2 + 1 + 4);
  for (const { witness, kind } of shown) {
    assert.equal(wayleap("run", witness, "--trace", "trace.csv").status, 0, witness);
    const [, , , y, , grounded] = read("trace.csv").trim().split("\n").at(-1).split(",").map(Number);
    if (kind) assert.ok(Math.abs(y - PIT.max[1]) < 0.05 && grounded, `it ends at ${y}`);
  }
});

test("bodies stand side by side", () => {
  const { stdout } = wayleap("audit", save(yard({ panes: BODIES })));
  assert.match(stdout, /target +at +Plain +High jump\n/);
  assert.match(stdout, /gem .* unreachable +[\d.]+ s, \d+%\n/);
  assert.match(stdout, /-- High jump --\nNone\./);
});

test("a witness has a safe name of its own, and replaces only a witness", () => {
  const names = ["coin", "Coin", "coin", "../../up", "", "NUL", "scenario", "package", "鍵".repeat(200)];
  save("{}", "package.json");
  const written = () => reportOf(save(flat(names)), "--witnesses", ".").targets.map(({ witness }) => witness);
  const stems = ["coin", "Coin-2", "coin-3", "up", "target-5", "NUL_", "scenario-2", "package-2", "鍵".repeat(40)];
  const expected = stems.map((stem) => `${stem}.json`);
  assert.deepEqual([written(), written(), read("package.json")], [expected, expected, "{}"]);
  assert.equal(JSON.parse(read("coin.json")).level.mesh.url, "./floor.obj");
});

test("a witness finds its mesh from another folder", () => {
  const [{ witness }] = reportOf(save(flat()), "--witnesses", "far/away").targets;
  assert.equal(witness, "far/away/coin.json");
  assert.equal(wayleap("run", witness).status, 0);
});

test("a baseline fails only a new finding, and says what the change did", () => {
  save(JSON.stringify(reportOf(save(yard()))), "pit.json");
  save(JSON.stringify(reportOf(save(yard({ pit: FILLED })))), "filled.json");
  const worse = wayleap("audit", save(yard()), "--baseline", "filled.json", "--markdown", "worse.md");
  assert.equal(worse.status, 1);
  assert.match(worse.stdout, /3 findings with 2 causes, 1 new.*New \(trap-1\)/s);
  assert.match(read("worse.md"), /- New \(\[trap-1\]/);

  const better = yard({ pit: FILLED });
  better.audit.targets[0].at = [18, 0.5, 13];
  better.audit.targets[1].name = "box";
  better.audit.targets[2].at = [4, 0.5, 4];
  const { status, stdout } = wayleap("audit", save(better), "--baseline", "pit.json");
  assert.equal(status, 0);
  for (const line of [/Mended \(trap\)/, /Lost: "crate"/, /Gained: "gem"/, /Slower: "coin"/])
    assert.match(stdout, line);
  const [changes] = reportOf(save(better), "--baseline", "pit.json").changes.panes;
  assert.deepEqual([changes.new, changes.mended.map(({ kind }) => kind)], [[], ["trap", "unreachable"]]);
});

test("a baseline may be in UTF-16, as PowerShell writes it", () => {
  const scenario = save(flat(["star"], 9));
  const baseline = save(Buffer.from(`\ufeff${JSON.stringify(reportOf(scenario))}`, "utf16le"), "wide.json");
  assert.equal(wayleap("audit", scenario, "--baseline", baseline).status, 0);
});

test("a bad baseline or output is refused before anything is found or written", () => {
  save(JSON.stringify(reportOf(save(flat(["star"], 9)))), "sound.json");
  linkSync(join(folder, "floor.obj"), join(folder, "alias.html"));
  mkdirSync(join(folder, "taken"));
  for (const [message, ...args] of [
    [/no such file/, "--baseline", "gone.json"],
    [/cut\.json: .* not the JSON report/, "--baseline", save('{"targets":[', "cut.json")],
    [/not the JSON report/, "--baseline", "scenario.json"],
    [/is the baseline/, "--baseline", "sound.json", "--html", "sound.json"],
    [/is the scenario/, "--markdown", "./scenario.json"],
    [/one of its files/, "--html", "alias.html"],
    [/written twice/, "--markdown", "plan.svg"],
    [/is a folder/, "--html", "taken"],
    [/whole address/, "--html", "a.html", "--base", "site"],
    [/goes with/, "--base", "http://127.0.0.1/"],
  ]) {
    const { status, stdout, stderr } = wayleap("audit", "scenario.json", "--witnesses", "never", ...args);
    assert.deepEqual([status, stdout, existsSync(join(folder, "never"))], [2, "", false], stderr);
    assert.match(stderr, message);
  }
});

test("the Markdown has a link for each finding, and a plan with a pin for each cause", () => {
  const scenario = yard({ panes: BODIES.toReversed() });
  wayleap("audit", save(scenario), "--markdown", "out/the audit.md", "--base", "https://example.org/play/");
  const links = [...read("out/the audit.md").matchAll(/^\[.*\]: (https:\/\/example\.org\/play\/#.*)/gm)];
  assert.deepEqual(
    links.map(([, link]) => scenarioFromLink(link)),
    ["trap-1", "unreachable-1", "unreachable-2"].map((finding) => ({ ...scenario, view: { finding, focus: 1 } })),
  );
  assert.match(read("out/the audit.md"), /\]\(the%20audit\.svg\).*\]\(the%20audit-1\.svg\)/s);
  const pins = (name) => [...read(name).matchAll(/font-weight="700"[^>]*>(\d+)</g)].map(([, text]) => text).sort();
  assert.deepEqual([pins("out/the audit.svg"), pins("out/the audit-1.svg")], [[], ["1", "2"]]);
});

test("a long summary fits a comment, and says what it left out", async () => {
  const { auditMarkdown } = await fromSource("writers/audit/markdown.ts");
  const items = Array.from({ length: 3000 }, (_, n) => [
    [{ text: `trap-${n}`, id: `trap-${n}`, pane: 0 }, "!".repeat(99)],
  ]);
  for (const size of [10, 5000, 100_000]) {
    const text = auditMarkdown([{ kind: "list", of: "cause", items }], { link: () => "x".repeat(size) });
    const [rows, links] = [/^- /gm, /^\[.*\]: /gm].map((pattern) => text.match(pattern)?.length ?? 0);
    assert.ok(text.length <= 65_536 && rows >= 100 && links > 0 === size < 65_536);
    assert.ok(text.includes(`${(3000 - rows).toLocaleString("en")} more causes`));
    assert.equal(text.includes(`the links of ${rows - links} findings`), links < rows);
  }
});

test("a user's text stays text", () => {
  const name = "<img src=x>|[a](b) @all\n# \x1b[2J";
  const scenario = { ...flat([name], 9), title: name };
  const { stdout } = wayleap("audit", save(scenario), "--markdown", "text.md", "--html", "text.html");
  assert.ok(!stdout.includes("\x1b") && !stdout.includes("\n#"));
  assert.doesNotMatch(read("text.md"), /(?<!\\)(<img|\[a\])|>\||@all|^# /m);
  for (const file of ["text.svg", "text.html"]) assert.ok(!read(file).includes("<img src=x"), file);
});

test("in code, an audit comes in slices, and leaves the run as it was", () => {
  const simulation = Simulation.create(yard());
  const [before, hash] = [simulation.auditReport(), simulation.stateHash];
  assert.deepEqual([before.finished, before.success, before.targets[0].status], [false, false, "pending"]);
  while (!simulation.audit().done);
  const report = simulation.auditReport();
  assert.deepEqual(
    [report.finished, simulation.stateHash, simulation.auditChanges(report).success],
    [true, hash, true],
  );
  assert.equal(simulation.witness("unreachable-1"), undefined);
  assert.ok(simulation.drawFinding("trap-1")["finding.floor"].triangles.length > 0);
  assert.throws(() => simulation.mend("trap-9"), { name: "Refusal" });
  assert.throws(() => Simulation.create({ version: 1 }).auditReport(), { path: "audit" });
});

test("the manual's audit finds its star out of reach", () => {
  const program = ["--input-type=module", "--eval", example("api#audits-in-code", "js")];
  assert.equal(execFileSync(process.execPath, program, { encoding: "utf8" }), "unreachable-1 star\n");
});
