// The list of functions, and the search that narrows it.

const GROUPS = ["Compiled", "Inlined or unused", "Library"];

class FunctionList {
  /**
   * @param {Recording} recording
   * @param {(version: number) => void} choose
   */
  constructor(recording, choose) {
    this.recording = recording;
    this.select = /** @type {HTMLSelectElement} */ (find("#functions"));
    this.search = /** @type {HTMLInputElement} */ (find("#search"));
    this.library = /** @type {HTMLInputElement} */ (find("#library"));
    /** @param {number} version */
    const start = (version) => (version === 0 ? -1 : (recording.methodOf(version).lines[0] ?? 0));
    /** Every version, by group and then in source order. */
    this.order = [...recording.index.versions.keys()].sort(
      (a, b) => this.groupOf(a) - this.groupOf(b) || start(a) - start(b),
    );
    this.labels = this.distinctLabels();
    this.current = -1;

    this.select.onchange = () => choose(Number(this.select.value));
    this.library.onchange = this.search.oninput = () => this.fill();
    this.search.onkeydown = ({ key }) => {
      const [first] = this.matches();
      if (key !== "Enter" || first === undefined) return;
      this.select.focus();
      choose(first);
    };
  }

  /** @param {number} version */
  groupOf(version) {
    if (this.recording.methodOf(version).library) return 2;
    return this.recording.index.versions[version].removed === null ? 0 : 1;
  }

  /** Versions of one name and signature are told apart by their lines, and then by numbers. */
  distinctLabels() {
    const { recording } = this;
    /** @type {Map<string, number[]>} */
    const namesakes = new Map();
    for (const version of this.order) addTo(namesakes, shortened(recording.nameOf(version), 100), version);
    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @type {string[]} */
    const labels = [];
    for (const [name, versions] of namesakes) {
      for (const version of versions) {
        const line = recording.lines[recording.methodOf(version).lines[0]];
        const placed = versions.length > 1 && line ? `${name}, line ${line.number}` : name;
        const count = (counts.get(placed) ?? 0) + 1;
        counts.set(placed, count);
        labels[version] = count > 1 ? `${placed}, copy ${count}` : placed;
      }
    }
    return labels;
  }

  /** The version to open on: a compiled function of the programmer's, or else their top-level code. */
  first() {
    const own = this.order.filter(
      (version) => this.groupOf(version) === 0 && this.recording.methodOf(version).lines.length > 0,
    );
    return own.find((version) => !this.labels[version].startsWith("top-level")) ?? own.at(-1) ?? 0;
  }

  matches() {
    const words = this.search.value.trim().toLowerCase();
    return this.order.filter(
      (version) =>
        this.labels[version].toLowerCase().includes(words) &&
        (this.library.checked || !this.recording.methodOf(version).library),
    );
  }

  /** Lists what matches, and the version on show. */
  fill() {
    const listed = new Set([...this.matches(), this.current]);
    const groups = GROUPS.map((label) => element("optgroup", { label }));
    for (const version of this.order.filter((version) => listed.has(version)))
      groups[this.groupOf(version)].append(new Option(this.labels[version], String(version)));
    this.select.replaceChildren(...groups.filter((group) => group.hasChildNodes()));
    this.select.value = String(this.current);
  }

  /** @param {number} version */
  show(version) {
    if (version === this.current) return;
    this.current = version;
    this.fill();
  }
}
