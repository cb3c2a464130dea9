// The bars around the columns: the passes, the legend, and what a line became.

const MAX_LISTED = 6;

/**
 * The first few items, with commas between them.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Node} show
 */
function listed(items, show) {
  const shown = items.slice(0, MAX_LISTED).flatMap((item) => [", ", show(item)]);
  return [...shown.slice(1), items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : ""];
}

/**
 * Links to a line in the final code of some versions.
 * @param {Recording} recording
 * @param {number[]} versions
 * @param {number} line
 */
function linksTo(recording, versions, line) {
  return listed(versions, (version) => {
    const href = addressOf({ version, stage: recording.lastStage, line });
    return element("a", { href }, shortened(recording.nameOf(version), 80));
  });
}

/**
 * A button for each kind of cost, and one for what was not done. Each goes to the next line that has it.
 * @param {Recording} recording
 * @param {(marks: {version: number, line: number}[]) => void} visit
 */
function legendButtons(recording, visit) {
  const costs = /** @type {Cost[]} */ (Object.keys(COSTS)).map((cost) => {
    const marks = recording.index.marks.filter((mark) => mark.cost === cost);
    const lines = counted(new Set(marks.map(({ line }) => line)).size, "line");
    const title = `${COSTS[cost].meaning}. On ${lines}; click for the next.`;
    const properties = { title, disabled: marks.length === 0, onclick: () => visit(marks) };
    return element("button", properties, badge(cost), ` ${COSTS[cost].name}`);
  });
  const missed = recording.index.remarks
    .filter(({ missed }) => missed)
    .map(({ line }) => ({ version: recording.versionFor(line) ?? 0, line }));
  const title = "What the compiler could not do, and why. Click for the next.";
  const properties = { title, disabled: missed.length === 0, onclick: () => visit(missed) };
  return [...costs, element("button", properties, remarkSign(true), " not done")];
}

/**
 * A check box for each column.
 * @param {() => void} refresh
 */
function columnToggles(refresh) {
  return [...document.querySelectorAll("section")].map((section) => {
    const onchange = () => {
      section.hidden = !section.hidden;
      refresh();
    };
    return element(
      "label",
      {},
      element("input", { type: "checkbox", checked: true, onchange }),
      section.ariaLabel ?? "",
    );
  });
}

/**
 * A link for each stage. Those that left the function as it was shrink to dots.
 * @param {Recording} recording
 * @param {View} view
 */
function stageLinks(recording, { place, milestones }) {
  return recording.index.stages.map(({ name, summary }, stage) => {
    const isIdle = !milestones.includes(stage);
    const title = `${name}: ${summary}${isIdle ? " (no change here)" : ""}`;
    const properties = { href: addressOf({ ...place, stage }), title, className: isIdle ? "idle" : "" };
    const link = element("a", { ...properties, ariaCurrent: stage === place.stage ? "step" : null }, name);
    link.dataset.stage = String(stage);
    return link;
  });
}

/**
 * Paragraphs that tell what the chosen line became, and what it costs.
 * @param {Recording} recording
 * @param {View} view
 */
function details(recording, view) {
  const { place, chapter, state, assembly } = view;
  const { name, summary } = recording.index.stages[place.stage];
  /** @param {string} text */
  const key = (text) => element("kbd", {}, text);
  if (place.line < 0) {
    const keys = [
      key("↑"),
      " ",
      key("↓"),
      " choose a line. ",
      key("←"),
      " ",
      key("→"),
      " step through the passes.",
    ];
    return [
      element("p", {}, element("b", {}, name), `: ${summary}.`),
      element(
        "p",
        { className: "aside" },
        "Click a line to see what it became, and again for the next part. ",
        ...keys,
      ),
    ];
  }
  const { number } = recording.lines[place.line];
  const [ir, machine] = [state?.code, assembly].map((code) => rowsFrom(chapter, code, place.line).length);
  const when = recording.when(place.stage);
  const counts = ` is ${counted(ir, "IR instruction")} ${when}, and ${counted(machine, "machine instruction")}.`;
  const became = (ir === 0 && absorption(recording, view)) || [counts];
  const others = recording.holders.get(place.line)?.filter((version) => version !== place.version) ?? [];
  const also = others.length > 0 ? [" It is also in ", ...linksTo(recording, others, place.line), "."] : [];
  return [
    element("p", {}, element("b", {}, `Line ${number}`), ...became, ...also),
    ...(recording.remarksOn.get(place.line) ?? []).map(remarkParagraph),
    ...costsOf(recording, place),
  ];
}

/**
 * Names the pass that took a line's last instruction, whose work may well live on in another line's.
 * @param {Recording} recording
 * @param {View} view
 */
function absorption(recording, { place, chapter, history }) {
  const past = history.filter(({ stage }) => stage <= place.stage);
  const last = past.findLastIndex(({ code }) => rowsFrom(chapter, code, place.line).length > 0);
  const stage = past[last + 1]?.stage;
  if (last < 0 || stage === undefined) return undefined;
  const link = element("a", { href: addressOf({ ...place, stage }) }, recording.index.stages[stage].name);
  return [" was merged into other code, or found needless, by ", link, "."];
}

/** @param {Remark} remark */
function remarkParagraph({ missed, text, hint }) {
  const parts = `${text}.${hint ? ` To change that, ${hint}.` : ""}`.split("`");
  const words = parts.map((part, at) => (at % 2 === 1 ? element("code", {}, part) : part));
  return element("p", { className: "remark" }, remarkSign(missed), " ", ...words);
}

/**
 * A paragraph for each kind of cost on the chosen line: in this version, or failing that in others.
 * @param {Recording} recording
 * @param {Place} place
 */
function costsOf(recording, { version, line }) {
  const text = recording.lines[line].text.slice(0, MAX_COLUMNS);
  /** @type {Map<Cost, Mark[]>} */
  const kinds = new Map();
  for (const mark of recording.marksOn.get(line) ?? []) addTo(kinds, mark.cost, mark);
  return [...kinds].map(([cost, everywhere]) => {
    const here = everywhere.filter((mark) => mark.version === version);
    const texts = new Set(
      (here.length > 0 ? here : everywhere).map((mark) => text.slice(...codeUnits(text, mark))),
    );
    const excerpts = listed([...texts].filter(Boolean), (excerpt) =>
      element("code", {}, shortened(excerpt, 40)),
    );
    const versions = [...new Set(everywhere.map((mark) => mark.version))];
    const advice = span("aside", `. ${COSTS[cost].advice}`);
    const where = here.length > 0 ? [] : [" in ", ...linksTo(recording, versions, line)];
    return element("p", {}, badge(cost), ` ${COSTS[cost].meaning}: `, ...excerpts, ...where, advice);
  });
}
