// Starts the page. Every click and key changes the address, and the address decides what is shown.

/**
 * @typedef {object} View What the columns are asked to show.
 * @property {Place} place
 * @property {Chapter} chapter
 * @property {State[]} history The version's states, oldest first.
 * @property {number[]} milestones The stages that changed it, then the one that removed it, or the last.
 * @property {State | undefined} state Its state after the chosen stage, unless it is gone by then.
 * @property {Code | undefined} assembly
 * @property {number} block The block that was clicked in the graph, or -1.
 * @property {number} call The row of the call that Back has returned to, or -1.
 * @property {Scroll} scroll
 * @property {boolean} showsChanges
 * @property {boolean} isNewVersion
 */

class Explorer {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.ir = new IrColumn(recording);
    this.columns = [new SourceColumn(recording), this.ir, new GraphColumn(recording), new AssemblyColumn(recording)];
    this.functions = new FunctionList(recording, (version) =>
      this.go({ version, stage: recording.lastStageOf(version), line: -1 }),
    );
    this.changes = /** @type {HTMLInputElement} */ (find("#changes"));
    /** @type {View | undefined} */
    this.view = undefined;

    document.title = `${recording.index.title} · pjuliac`;
    find("#title").textContent = recording.index.title;
    document.body.style.setProperty("--digits", String(String(recording.lines.length).length));
    find("#legend").append(...legendButtons(recording, (marks) => this.visitNext(marks)));
    find("#toggles").append(...columnToggles(() => this.show()));

    find("#next-change").onclick = () => this.ir.nextChange();
    find("#stages").onclick = (event) => this.clickStage(event);
    this.changes.onchange = () => this.show();
    find("main").onclick = (event) => this.click(event);
    document.onkeydown = (event) => this.press(event);
    window.onhashchange = () => this.show();
  }

  /** The place that the address names; at first, the final code of the first function. @returns {Place} */
  place() {
    const { index, lines, lastStage } = this.recording;
    const [version, stage, line] = location.hash.slice(1).split("/").map(Number);
    if (index.versions[version] && index.stages[stage])
      return { version, stage, line: lines[line] ? line : -1 };
    return { version: this.functions.first(), stage: lastStage, line: -1 };
  }

  /** Only a change of function makes an entry for Back. @param {Partial<Place>} change */
  go(change) {
    const [here, address] = [this.place(), addressOf({ ...this.place(), ...change })];
    if ((change.version ?? here.version) === here.version) location.replace(address);
    else location.assign(address);
  }

  /** @param {Partial<Pick<View, "block" | "scroll">>} request */
  async show({ block = -1, scroll = "reveal" } = {}) {
    const { recording } = this;
    const place = this.place();
    const { method, states, removed } = recording.index.versions[place.version];
    const chapter = await recording.chapter(method);
    if (addressOf(place) !== addressOf(this.place())) return;
    const history = states.map((state) => chapter.states[state]);
    const exists = place.stage <= recording.lastStageOf(place.version);
    const view = {
      place,
      chapter,
      history,
      milestones: history.map(({ stage }) => stage).concat(removed ?? recording.lastStage),
      state: exists ? history.findLast(({ stage }) => stage <= place.stage) : undefined,
      assembly: chapter.assembly.find(([version]) => version === place.version)?.[1],
      block,
      call: window.history.state?.call ?? -1,
      scroll,
      showsChanges: this.changes.checked,
      isNewVersion: place.version !== this.view?.place.version,
    };
    this.view = view;
    this.functions.show(place.version);
    find("#stages").replaceChildren(...stageLinks(recording, view));
    find("#details").replaceChildren(...details(recording, view));
    for (const column of this.columns) column.show(view);
    document.body.dataset.place = addressOf(place);
  }

  /** Chooses a source line, moving to another function if this one has nothing of it. @param {number} line */
  choose(line) {
    const { recording, view } = this;
    const isHere =
      recording.methodOf(this.place().version).lines.includes(line) ||
      view?.history.some(({ code }) => rowsFrom(view.chapter, code, line).length > 0);
    const version = isHere ? undefined : recording.versionFor(line);
    this.go(version === undefined ? { line } : { version, stage: recording.lastStageOf(version), line });
  }

  /** Goes to the first of `marks` after the chosen line. @param {{version: number, line: number}[]} marks */
  visitNext(marks) {
    const after = this.place().line;
    const { version, line } = marks.find(({ line }) => line > after) ?? marks[0];
    this.go({ version, stage: this.recording.lastStage, line });
  }

  /** @param {MouseEvent} event */
  clickStage(event) {
    if (!(event.target instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    this.go({ stage: Number(event.target.dataset.stage) });
  }

  /** Makes the present entry of the history lead to a call that is about to be followed. @param {Element} link */
  rememberCall(link) {
    const line = Number(link.closest("[data-line]")?.getAttribute("data-line") ?? -1);
    const call = Number(link.getAttribute("data-call"));
    window.history.replaceState({ call }, "", addressOf({ ...this.place(), line }));
  }

  /** @param {MouseEvent} event */
  click({ target }) {
    if (target instanceof Element && target.matches("[data-call]")) return this.rememberCall(target);
    // A drag that selects text is not a choice.
    if (!(target instanceof Element) || target.closest("a") || getSelection()?.type === "Range") return;
    const block = target.closest("[data-block]")?.getAttribute("data-block");
    const line = target.closest("[data-line]")?.getAttribute("data-line");
    if (block) this.show({ block: Number(block) });
    else if (line === String(this.place().line) && target.closest("#source")) this.show({ scroll: "onward" });
    else if (line) this.choose(Number(line));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { recording, view } = this;
    const { key, target } = event;
    if (!view || target === this.functions.search || event.altKey || event.ctrlKey || event.metaKey) return;
    // The list keeps its keys, but for those that step through the passes.
    if (target === this.functions.select && !["ArrowLeft", "ArrowRight", "/"].includes(key)) return;
    const { version, stage, line } = this.place();
    const isInSource = target === find("#source .pane");
    const own = [...recording.methodOf(version).lines, ...recording.index.versions[version].lines].sort(
      (a, b) => a - b,
    );
    // In the source, the keys reach every line that is not blank, and so every function.
    const lines = () =>
      isInSource && line >= 0 ? [...recording.lines.keys()].filter((at) => recording.lines[at].text.trim()) : own;
    /** @param {number} next */
    const chooseLine = (next) => (isInSource ? this.choose(next) : this.go({ line: next }));
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      ArrowLeft: () => this.go({ stage: view.milestones.findLast((other) => other < stage) ?? stage }),
      ArrowRight: () => this.go({ stage: view.milestones.find((other) => other > stage) ?? stage }),
      ArrowUp: () => chooseLine(lines().findLast((other) => other < line) ?? line),
      ArrowDown: () => chooseLine(lines().find((other) => other > line) ?? line),
      Enter: isInSource ? () => this.show({ scroll: "onward" }) : undefined,
      Escape: () => this.go({ line: -1 }),
      n: () => this.ir.nextChange(),
      "/": () => this.functions.search.select(),
    };
    const action = actions[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

async function start() {
  const [index, ...chapters] = find("#data").textContent.trim().split("\n");
  await new Explorer(new Recording(/** @type {Index} */ (await unpack(index)), chapters)).show();
}

start();
