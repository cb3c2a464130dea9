// The columns of IR and of assembly.

const IR_TOKENS = new RegExp(
  [
    /(?<literal>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w.])(?:-?\d[\d.e-]*|true|false|nothing)\b)/,
    /(?<label>\bb\d+\b)/,
    /(?<type>(?<=\bv\d+: |-> )[^\s,)]+)/,
    /(?<keyword>(?<=^ *|^ *v\d+: \S+ = )[a-z_]+(?![\w:])|\b(?:then|else)\b)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const ASSEMBLY_TOKENS = /(?<keyword>(?<=^ +)\w+)|(?<type>%\w+)|(?<literal>\$-?\d+)|(?<label>\.L\w+)/g;

/**
 * A row of code that starts with the number of its source line.
 * @param {Recording} recording
 * @param {number[]} origin
 * @param {number} chosen The line that is lit.
 * @param {Node[]} parts
 */
function codeRow(recording, origin, chosen, ...parts) {
  const numbers = origin.map((line) => recording.lines[line].number);
  const title = numbers.map((number) => `line ${number}`).join(", inlined at ");
  const number = element("span", { className: "number", title }, String(numbers[0] ?? ""));
  const row = element("div", { className: origin.includes(chosen) ? "row lit" : "row" }, number, ...parts);
  if (origin.length > 0) row.dataset.line = String(origin[0]);
  return row;
}

/**
 * The rows of `code` that a line became.
 * @param {Chapter} chapter
 * @param {Code | undefined} code
 * @param {number} line
 */
function rowsFrom({ origins }, code, line) {
  const isLit = origins.map((origin) => origin.includes(line));
  return code?.origins.flatMap((origin, row) => (isLit[origin] ? [row] : [])) ?? [];
}

/**
 * Says what became of a version that a pass removed.
 * @param {Recording} recording
 * @param {Place} place
 */
function fateOf(recording, place) {
  const { stages, versions } = recording.index;
  const removal = `${stages[versions[place.version].removed ?? 0].name} removed this function`;
  const lines = recording.methodOf(place.version).lines;
  // A sibling holds the same lines without anything having been inlined.
  const holders = [...new Set(lines.flatMap((line) => recording.holders.get(line) ?? []))].filter(
    (holder) => versions[holder].method !== versions[place.version].method,
  );
  if (holders.length === 0) return [`The pass ${removal}, since nothing called it any more.`];
  return [`The pass ${removal}. Code from its lines is in `, ...linksTo(recording, holders, place.line), "."];
}

/**
 * The row to outline: the heading of the block that was clicked, or the call that was followed.
 * @param {View} view
 * @param {State} state
 */
function focusOf({ block, call }, state) {
  return state.blocks[block]?.row ?? call;
}

class IrColumn {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.list = new RowList(find("#ir .pane"));
    /** @type {{state: State, before: State | undefined, edits: Edit[]} | undefined} */
    this.compared = undefined;
    /** Where in the edits the change starts that was last jumped to. */
    this.visited = -1;
  }

  /** Scrolls to the next run of changed rows, and after the last to the first. */
  nextChange() {
    const edits = this.list.count > 0 ? (this.compared?.edits ?? []) : [];
    const starts = [...edits.keys()].filter(
      (at) => edits[at].change !== "same" && (edits[at - 1]?.change ?? "same") === "same",
    );
    if (starts.length === 0) return;
    this.visited = starts.find((at) => at > this.visited) ?? starts[0];
    this.list.show(edits.length, this.list.build, [this.visited], "first");
  }

  /**
   * The rows to show: those of `state`, and among them those of `before` that have gone.
   * @param {State} state
   * @param {State | undefined} before
   */
  edits(state, before) {
    if (this.compared?.state !== state || this.compared.before !== before) {
      /** @type {(origin: number, row: number) => Edit} */
      const same = (_, row) => ({ change: "same", row });
      this.visited = -1;
      this.compared = {
        state,
        before,
        edits: before ? diff(before.code, state.code) : state.code.origins.map(same),
      };
    }
    return this.compared.edits;
  }

  /** @param {View} view */
  show(view) {
    const { place, chapter, state, history } = view;
    const { name, summary } = this.recording.index.stages[place.stage];
    const heading = find("#ir small");
    heading.title = `${name}: ${summary}`;
    heading.replaceChildren(this.recording.when(place.stage));
    if (!state) return this.list.notice(...fateOf(this.recording, place));

    const isChanged = state.stage === place.stage;
    const before = isChanged && view.showsChanges ? history[history.indexOf(state) - 1] : undefined;
    const edits = this.edits(state, before);
    /** @param {Edit["change"]} wanted */
    const count = (wanted) => edits.filter(({ change }) => change === wanted).length;
    if (before)
      heading.append(
        " ",
        element("ins", {}, `+${count("added")}`),
        " ",
        element("del", {}, `−${count("removed")}`),
      );
    if (count("moved") > 0) heading.append(` ↕${count("moved")}`);
    find("#next-change").hidden = count("same") === edits.length;
    if (!view.milestones.includes(place.stage)) heading.append(" (no change)");

    const [current, old] = [state, before ?? state].map((shown) => this.rowBuilder(view, shown));
    /** @param {number} at */
    const build = (at) => {
      const { change, row } = edits[at];
      const built = (change === "removed" ? old : current)(row, change);
      if (at === this.visited) built.classList.add("focused");
      return built;
    };
    /** @param {(edit: Edit) => boolean} test */
    const where = (test) => edits.flatMap((edit, at) => (test(edit) ? [at] : []));
    const copies = rowsFrom(chapter, state.code, place.line);
    const heats = heatOfRows(state);
    const lit = new Set(view.scroll === "onward" ? copies : hottest(copies, (row) => heats[row]));
    const focus = focusOf(view, state);
    const wanted = [
      where(({ change, row }) => change !== "removed" && row === focus),
      where(({ change, row }) => change !== "removed" && lit.has(row)),
      where(({ change }) => change !== "same"),
    ];
    const rows = wanted.find((rows) => rows.length > 0) ?? (view.isNewVersion ? [0] : []);
    this.list.show(edits.length, build, rows, view.scroll);
  }

  /**
   * @param {View} view
   * @param {State} state
   * @returns {(row: number, change: Edit["change"]) => HTMLElement}
   */
  rowBuilder(view, state) {
    const { place, chapter, history } = view;
    const { recording } = this;
    const texts = state.code.text.split("\n");
    const callees = new Map(state.calls);
    const marks = state === history.at(-1) ? recording.index.marks : [];
    const costs = new Map(
      marks.filter(({ version }) => version === place.version).map(({ row, cost }) => [row, cost]),
    );
    return (at, change) => {
      const text = texts[at].replace(/^ {2}/, "");
      const [cost, callee] = [costs.get(at), callees.get(at)];
      const sign = span("sign", cost ? badge(cost) : { same: "", added: "+", removed: "−", moved: "↕" }[change]);
      const code = painted(text, classify(text.slice(0, MAX_COLUMNS), IR_TOKENS));
      if (callee !== undefined) {
        const href = addressOf({ version: callee, stage: place.stage, line: -1 });
        const link = element("a", { href, title: `Go to ${recording.nameOf(callee)}` }, "→");
        link.dataset.call = String(at);
        code.append(" ", link);
      }
      const row = codeRow(recording, chapter.origins[state.code.origins[at]], place.line, sign, code);
      row.classList.add(change);
      row.classList.toggle("heading", !text.startsWith(" "));
      row.classList.toggle("focused", change !== "removed" && at === focusOf(view, state));
      return row;
    };
  }
}

class AssemblyColumn {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.list = new RowList(find("#assembly .pane"));
  }

  /** @param {View} view */
  show({ place, chapter, assembly, isNewVersion, scroll }) {
    const texts = assembly?.text.split("\n") ?? [];
    const count = texts.filter((text) => text.startsWith("\t")).length;
    find("#assembly small").textContent = assembly ? counted(count, "instruction") : "";
    if (!assembly) {
      const isRemoved = this.recording.index.versions[place.version].removed !== null;
      return this.list.notice(
        ...(isRemoved ? fateOf(this.recording, place) : ["Nothing calls this function."]),
      );
    }
    /** @param {number} at */
    const build = (at) => {
      const text = texts[at].replace("\t", " ");
      const code = painted(text, classify(text, ASSEMBLY_TOKENS));
      const row = codeRow(this.recording, chapter.origins[assembly.origins[at]], place.line, code);
      row.classList.toggle("heading", !text.startsWith(" "));
      return row;
    };
    const copies = rowsFrom(chapter, assembly, place.line);
    const heats = heatOfAssembly(texts);
    const lit = scroll === "onward" ? copies : hottest(copies, (row) => heats[row]);
    this.list.show(texts.length, build, lit.length === 0 && isNewVersion ? [0] : lit, scroll);
  }
}
