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
const LIFE = readFileSync(new URL("../../benches/programs/life.jl", import.meta.url), "utf8");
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
  await chooseStage("inline");
  assert.match(await text("#ir .removed"), /call area/);
  assert.match(await text("#ir .added"), /load v\d+\.radius/);
  assert.match(await text("#ir .same"), /function total/);
  await page.uncheck("#changes");
  await page.waitForSelector("#ir .removed", { state: "detached" });
  await press("ArrowLeft");
  assert.equal(await text("#stages [aria-current]"), "thread-jumps");

  await settled(page.locator("#ir .row", { hasText: "call area" }).first().locator("a").click());
  assert.match(await text("#ir .row"), /function area/);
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
      [".same, #ir .moved", ".added", ".removed"].map((change) => page.locator(`#ir ${change}`).count()),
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
  await chooseStage("simplify-cfg");
  assert.match(await text("#ir .same.lit"), /print_int/);
  assert((await page.locator("*").count()) < 20_000);
});

const JULIA = `# lang: julia
@noinline function total(a)
    sum = 0
    for x in a
        sum += x
    end
    sum
end
println(total(fill(1.5, 100 + length(ARGS))))
`;

test("remarks say what was not done, and what to change", async () => {
  await open(JULIA);
  await settled(page.getByRole("button", { name: "not done" }).click());
  assert.match(await text("#source .lit"), /!.*for x in a/);
  assert.match(await text("#details .remark"), /loop not vectorised: \w/);
  await chooseLine("sum += x");
  assert.match(await text("#details"), /Int64 from line \d meets Float64 from line 5. To change that, give/);
});

test("the list opens on the user's code, can be searched, and has no two entries alike", async () => {
  await open('include("sort.jl")\nfunction count(n) for i = 1:n println(i) end end\ncount(input_int())');
  assert.match(await text("option:checked"), /^count\(/);
  await open(JULIA);
  assert.match(await text("option:checked"), /^total\(/);
  assert.equal(await page.locator("optgroup[label=Library]").count(), 0);
  await page.check("#library");
  const labels = await texts("option");
  assert(labels.length > 10 && new Set(labels).size === labels.length);

  await open(SHAPES);
  await press("/");
  await page.keyboard.type("TWI");
  assert.deepEqual(
    (await texts("option:not(:checked)")).map((label) => label.slice(0, 8)),
    ["twice(In", "twice(Fl"],
  );
  await press("Enter");
  assert.match(await text("option:checked"), /^twice\(Int64\)/);
});

test("the arrows step through the passes while the list has the focus", async () => {
  await open(SHAPES);
  await page.focus("#functions");
  await chooseFunction("total");
  await press("ArrowLeft");
  assert.match(await text("option:checked"), /^total\(/);
  assert.notEqual(await text("#stages [aria-current]"), "final");
});

test("Back returns to the call that was followed, whatever passes were seen since", async () => {
  await open(SHAPES);
  await chooseFunction("top-level");
  await chooseStage("lower");
  await settled(page.locator("#ir .row", { hasText: "call total" }).locator("a").click());
  await chooseStage("thread-jumps");
  await chooseStage("inline");
  await press("ArrowRight");
  await settled(page.goBack());
  assert.equal(await text("#stages [aria-current]"), "lower");
  assert.match(await text("#ir .focused"), /call total/);
  assert.match(await text("#source .lit"), /println\(total/);
});

test("the next change is one key away", async () => {
  await open(SHAPES);
  await chooseFunction("total");
  await chooseStage("inline");
  const focused = page.locator("#ir .focused:not(.same)");
  await press("n");
  const first = await focused.textContent();
  await page.click("#next-change");
  assert.notEqual(await focused.textContent(), first);
});

test("what only moves is not shown as removed", async () => {
  await open(readFileSync(new URL("../ir/hoist.ir", import.meta.url), "utf8"), "hoist.ir", ["--passes=hoist"]);
  await chooseFunction("product");
  await chooseStage("hoist");
  assert.equal(await page.locator("#ir .removed, #ir .added").count(), 0);
  assert.notEqual(await page.locator("#ir .moved").count(), 0);

  const changes = await page.evaluate(`{
    const code = (blocks) => {
      const rows = ["function f() -> ()", ...blocks.flatMap((calls, at) => [\`  b\${at}:\`, ...calls, "    return"])];
      return { text: rows.join("\\n"), origins: rows.map(() => 0) };
    };
    const [a, b, c] = [["    runtime a()"], ["    runtime b()", "    runtime b()"], ["    runtime c()"]];
    diff(code([a, b, c]), code([b, c, a])).map(({ change }) => change[0]).join("");
  }`);
  assert.equal(changes, "ssssssssmmm");
});

test("a line that a pass merges keeps its code, or says where it went", async () => {
  await open(LIFE);
  for (const line of ["target[x] = 1", "population += 1"]) {
    await chooseLine(line);
    assert.notEqual(await page.locator("#ir .lit").count(), 0, line);
  }
  await open("function f(x)\n    a = x * x\n    b = x * x\n    a + b\nend\nprintln(f(input_int()))", "prog.jl", [
    "--disable-pass=inline",
  ]);
  await chooseLine("b = x * x");
  assert.match(await text("#details"), /Line 3 was merged into other code, or found needless, by number-values/);
});

test("the hot copy of a line is shown first", async () => {
  const steps = Array.from({ length: 12 }, (_, at) => `a[i] = a[i] * ${at}.5`).join("\n");
  const loop = `function f(a, n)\nfor i = 0:n\n${steps}\nend\nend\nf(newarray(input_int(), 1.5), input_int())`;
  await open(`# lang: petit\n${loop}`, "prog.jl", ["--cpu=x86-64-v3"]);
  await chooseLine("* 11.5");
  /** @param {string} column */
  const inView = (column) =>
    page.locator(`${column} .lit`).evaluateAll((rows) => {
      const { top, bottom } = rows[0].closest(".pane")?.getBoundingClientRect() ?? new DOMRect();
      const shown = rows.filter((row) => row.getBoundingClientRect().y > top && row.getBoundingClientRect().y < bottom);
      return shown.map((row) => row.textContent).join("\n");
    });
  assert.match(await inView("#ir"), /Float64x4/);
  assert.match(await inView("#assembly"), /vmulpd/);
});

test("the keyboard reaches every line of the source", async () => {
  await open(SHAPES);
  await page.focus("#source .pane");
  await press("ArrowDown");
  for (let step = 0; step < 40 && !/x \+ x/.test(await text("#source .lit")); step++) await press("ArrowDown");
  assert.match(await text("#source [aria-current]"), /x \+ x/);
  assert.match(await text("#ir .lit"), /add/);
});

/** The texts of the page whose contrast with what is behind them is below 4.5 to 1. */
function faintTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("there is no canvas");
  /** The luminance of colours painted over each other. @param {string[]} colours */
  const luminance = (colours) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) =>
      part <= 10 ? part / 3295 : ((part / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const faint = [...document.querySelectorAll("body :not(script, svg *, option, :disabled, :disabled *, .idle)")].filter((node) => {
    if (![...node.childNodes].some((child) => child instanceof Text && child.data.trim())) return false;
    const styles = [];
    for (let at = /** @type {Element | null} */ (node); at; at = at.parentElement) styles.unshift(getComputedStyle(at));
    const behind = styles.map((style) => style.backgroundColor);
    const [back, front] = [luminance(behind), luminance([...behind, getComputedStyle(node).color])];
    return Math.max(back, front) / Math.min(back, front) < 4.5 || styles.some((style) => style.opacity !== "1");
  });
  return faint.map((node) => `${node.className}: ${node.textContent}`);
}

test("all text has enough contrast, in the light and in the dark", async () => {
  await open(SHAPES);
  await chooseLine("sum += weights");
  for (const stage of ["inline", "final"]) {
    await chooseStage(stage);
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await page.evaluate(faintTexts), []);
    }
  }
});

test("nothing is cut off at 1,280 pixels", async () => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(SHAPES.replace(/println\("<.*", /, "println("));
  await chooseLine("sum += weights");
  const cut = await page
    .locator("body, header, h1, nav, main, section, h2, h2 small, .pane, footer")
    .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.parentElement?.id + box.tagName));
  assert.deepEqual(cut, []);
  assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  await page.setViewportSize({ width: 1500, height: 900 });
});
