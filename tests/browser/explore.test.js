// Opens pages of `--explore` in headless Chromium and uses them as a reader would.
// `.ci/browser` runs it, with the paths of the two programs in PJULIAC and CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { PJULIAC, CHROMIUM } = process.env;
assert(PJULIAC && CHROMIUM, "run this through .ci/browser");
const compiler = PJULIAC;
const SHAPES = readFileSync(new URL("shapes.jl", import.meta.url), "utf8");
const folder = mkdtempSync(join(tmpdir(), "explore-"));
const browser = await chromium.launch({ executablePath: CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1500, height: 900 }, offline: true });

/** @type {string[]} Whatever a page must never do. */
const faults = [];
page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
page.on("console", (message) => faults.push(message.text()));
page.on("dialog", (dialog) => (faults.push("a dialog"), dialog.dismiss()));
page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} source @param {string[]} options */
async function open(source, name = "prog.jl", options = []) {
  writeFileSync(join(folder, name), source);
  execFileSync(compiler, ["-w", name, "--explore", "page.html", ...options], { cwd: folder });
  await page.goto("about:blank");
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  await page.waitForSelector("body[data-place]");
}

/** Waits until the page shows what its address says. @param {Promise<unknown>} action */
async function settled(action) {
  await action;
  await page.waitForFunction(() => !location.hash || document.body.dataset.place === location.hash);
}

/** @param {string} selector */
const texts = (selector) => page.locator(selector).allTextContents();
/** @param {string} selector */
const text = async (selector) => (await texts(selector)).join("\n");
/** @param {string} words */
const sourceLine = (words) => page.locator("#source .row", { hasText: words }).first();
/** @param {string} words */
const chooseLine = (words) => settled(sourceLine(words).locator(".number").click());
/** @param {string} words */
const badges = async (words) => (await sourceLine(words).locator(".badge").allTextContents()).sort().join("");
/** @param {string} name */
const chooseStage = (name) =>
  settled(page.locator("#stages a:not(.idle)").getByText(name, { exact: true }).first().click());
/** @param {string} key */
const press = (key) => settled(page.keyboard.press(key));

/** @param {string} start */
async function chooseFunction(start) {
  const label = (await texts("option")).find((label) => label.startsWith(start));
  await settled(page.selectOption("#functions", { label }));
}

test("a source line lights up what it became in every column", async () => {
  await open(SHAPES);
  await chooseLine("sum += weights");
  assert.match(await text("option:checked"), /^total\(/);
  assert.match(await text("#ir .lit"), /float_mul/);
  assert.match(await text("#assembly .lit"), /mulsd/);
  assert.notEqual(await page.locator("#graph .lit").count(), 0);
  assert.notEqual(await page.locator("#graph .node:not(.lit)").count(), 0);
  assert.notEqual(await page.locator("#graph .edge.back").count(), 0);

  await settled(page.locator("#assembly .row", { hasText: /^20 / }).first().click());
  assert.match(await text("#source .lit"), /shape = shapes/);
  await press("ArrowDown");
  assert.match(await text("#source .lit"), /sum \+= weights/);
  await press("Escape");
  assert.equal(await page.locator(".lit").count(), 0);
});

test("inlined code lights up for its own line and for the call", async () => {
  await open(SHAPES);
  await chooseFunction("twice(Float64)");
  await chooseStage("inline");
  assert.match(
    await text("#ir .notice"),
    /inline removed this function. Code from its lines is in top-level scope/,
  );
  await settled(page.locator("#ir .notice a").first().click());
  await chooseLine("x + x");
  assert.match(await text("option:checked"), /^top-level scope/);
  assert.match(await text("#ir .lit"), /float_add/);
  assert.doesNotMatch(await text("#ir .lit"), /print_float/);
  await chooseLine("println(twice(n)");
  assert.match(await text("#ir .lit"), /float_add[^]*print_float/);
  assert.match(await text("#assembly .lit"), /addsd/);
  await settled(page.goBack());
  assert.match(await text("option:checked"), /^twice\(Float64\)/);
});

test("each pass shows what it changed", async () => {
  await open(SHAPES);
  await chooseFunction("total");
  await chooseStage("lower");
  assert.equal(await page.locator("#ir .added, #ir .removed").count(), 0);
  await chooseStage("inline-primitives");
  assert.match(await text("#ir .removed"), /call getindex/);
  assert.match(await text("#ir .added"), /wrap_index/);
  assert.match(await text("#ir .same"), /function total/);
  await page.uncheck("#changes");
  await page.waitForSelector("#ir .removed", { state: "detached" });
  await press("ArrowLeft");
  assert.equal(await text("#stages [aria-current]"), "specialise");

  await settled(page.locator("#ir .row", { hasText: "call dispatch_area" }).locator("a").click());
  assert.match(await text("#ir .row"), /primitive dispatch_area/);
});

test("at every stage the changes add up to the IR, and no blocks overlap", async () => {
  await open(SHAPES);
  await chooseFunction("total");
  await chooseStage("lower");
  let before = await page.locator("#ir .row").count();
  for (
    await press("ArrowRight");
    (await text("#stages [aria-current]")) !== "final";
    await press("ArrowRight")
  ) {
    const [same, added, removed] = await Promise.all(
      ["same", "added", "removed"].map((change) => page.locator(`#ir .${change}`).count()),
    );
    assert.equal(same + removed, before);
    before = same + added;
    const places = await page
      .locator("#graph rect")
      .evaluateAll((all) => all.map((rect) => rect.getBoundingClientRect().toJSON()));
    assert.equal(places.length, (await page.locator("#ir .heading:not(.removed)").count()) - 1);
    assert(
      places.every((a) =>
        places.every((b) => a === b || a.top !== b.top || a.right < b.left || b.right < a.left),
      ),
    );
  }
  await page.locator("#graph .node").last().click();
  await page.waitForSelector("#ir .focused");
  assert.match(await text("#ir .focused + .row"), /return/);
});

test("the source is marked with the costs that remain", async () => {
  await open(SHAPES);
  assert.equal(await badges("shape = shapes"), "T");
  assert.equal(await badges("sum += weights"), "DTb");
  assert.equal(await badges("[twice(x)][x]"), "AB");
  assert.equal(await badges("x + x"), "");
  await settled(page.getByRole("button", { name: "fallback check" }).click());
  assert.equal(await text("#source .lit .costly.fallback"), "weights[i]");
  assert.match(await text("#details"), /only in the loop's fallback: weights\[i\]/);
  await page.getByLabel("Columns").getByLabel("Graph").uncheck();
  assert(await page.locator("#graph").isHidden());
});

test("the user's strings and names stay text", async () => {
  const name = "<img src=x onerror=alert(1)>&amp;.jl";
  await open(`${SHAPES}println("a\u2028b <script>alert(2)</script>")\n`, name);
  assert.equal(await text("h1"), name);
  await chooseLine("[twice(x)][x]");
  assert.match(await text("#source .lit"), /"<\/script><!-- <img src=x onerror=alert\(1\)> 😀 "/);
  assert.equal(await text("#source .lit .costly.bounds"), "[x]");
  assert.match(await text("#ir .lit"), /text "<\/script><!-- <img/);
  assert.match(await text("#source .row"), /"a\ufffdb <script>alert\(2\)<\/script>"/);
  assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 2]);
});

test("a package's lines follow the program's", async () => {
  writeFileSync(join(folder, "tools.jl"), "function cube(x)\n    x * x * x\nend\n");
  await open('include("tools.jl")\nprintln(tools::cube(input_int()))\n');
  await chooseLine("x * x * x");
  assert.equal(await text("#source small"), "tools.jl");
  assert.match(await text("#assembly .lit"), /^2 imul/m);
});

test("an empty program, and one without passes, have pages", async () => {
  await open("");
  assert.match(await text("#ir .row"), /return/);
  await open(SHAPES, "prog.jl", ["-O0"]);
  assert.deepEqual(await texts("#stages a"), ["lower", "final"]);
});

test("a function of 2,000 lines is shown a part at a time", async () => {
  const steps = Array.from({ length: 2000 }, (_, at) => `if n % ${at + 2} == 1 println(${at}) end\n`);
  await open(`n = input_int()\n${steps.join("")}`);
  await page.locator("#source .pane").evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await chooseLine("println(1999)");
  assert.match(await text("#ir .lit"), /print_int\(1999\)/);
  // The call is out of line, far from the test that leads to it.
  await chooseLine("println(1999)");
  await page.locator("#assembly .lit", { hasText: "$1999" }).waitFor();
  assert.notEqual(await page.locator("#graph .lit").count(), 0);
  await chooseStage("fold");
  assert.match(await text("#ir .same.lit"), /print_int/);
  assert((await page.locator("*").count()) < 20_000);
});
