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
 * @property {Scroll} scroll
 * @property {boolean} showsChanges
 * @property {boolean} isNewVersion
 */

class Explorer {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.columns = [SourceColumn, IrColumn, GraphColumn, AssemblyColumn].map(
      (Column) => new Column(recording),
    );
    this.functions = /** @type {HTMLSelectElement} */ (find("#functions"));
    this.changes = /** @type {HTMLInputElement} */ (find("#changes"));
    /** @type {View | undefined} */
    this.view = undefined;

    document.title = `${recording.index.title} · pjuliac`;
    find("#title").textContent = recording.index.title;
    document.body.style.setProperty("--digits", String(String(recording.lines.length).length));
    this.functions.append(...functionOptions(recording));
    find("#legend").append(...legendButtons(recording, (marks) => this.visitNext(marks)));
    find("#toggles").append(...columnToggles(() => this.show()));

    this.functions.onchange = () => {
      const version = Number(this.functions.value);
      this.go({ version, stage: recording.lastStageOf(version), line: -1 });
    };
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
    const compiled = this.functions.children[0].children;
    const first = /** @type {HTMLOptionElement} */ (compiled[1] ?? compiled[0]);
    return { version: Number(first.value), stage: lastStage, line: -1 };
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
      scroll,
      showsChanges: this.changes.checked,
      isNewVersion: place.version !== this.view?.place.version,
    };
    this.view = view;
    this.functions.value = String(place.version);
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

  /** Goes to the first of `marks` after the chosen line. @param {Mark[]} marks */
  visitNext(marks) {
    const after = this.place().line;
    const { version, line } = marks.find(({ line }) => line > after) ?? marks[0];
    this.go({ version, stage: this.recording.lastStage, line });
  }

  /** @param {MouseEvent} event */
  click({ target }) {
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
    if (!view || event.target === this.functions || event.altKey || event.ctrlKey || event.metaKey) return;
    const { version, stage, line } = this.place();
    const lines = () =>
      [...recording.methodOf(version).lines, ...recording.index.versions[version].lines].sort(
        (a, b) => a - b,
      );
    /** @type {Record<string, (() => Partial<Place>) | undefined>} */
    const moves = {
      ArrowLeft: () => ({ stage: view.milestones.findLast((other) => other < stage) ?? stage }),
      ArrowRight: () => ({ stage: view.milestones.find((other) => other > stage) ?? stage }),
      ArrowUp: () => ({ line: lines().findLast((other) => other < line) ?? line }),
      ArrowDown: () => ({ line: lines().find((other) => other > line) ?? line }),
      Escape: () => ({ line: -1 }),
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    this.go(move());
  }
}

async function start() {
  const [index, ...chapters] = find("#data").textContent.trim().split("\n");
  await new Explorer(new Recording(/** @type {Index} */ (await unpack(index)), chapters)).show();
}

start();
