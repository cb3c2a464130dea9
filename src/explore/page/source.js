// The column of source text: every file, marked with the costs that remain in the final code.

/** How many badges fit beside a line. */
const MAX_BADGES = 3;

class SourceColumn {
  /** @param {Recording} recording */
  constructor(recording) {
    const { files, keywords } = recording.index;
    this.recording = recording;
    this.list = new RowList(find("#source .pane"));
    const tokens = [
      /(?<comment>#=[^]*?=#|#.*)/.source,
      /(?<literal>"""[^]*?"""|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\\n])*'|\d+\.?\d*(?:e[+-]?\d+)?)/.source,
      `(?<keyword>(?:${keywords.join("|")})(?![\\p{L}\\d_]))`,
      /(?<type>(?<=:: *)\p{Lu}[\p{L}\d_]*)|[\p{L}_][\p{L}\d_]*/u.source,
    ];
    const pattern = new RegExp(tokens.join("|"), "gu");
    /** The class of each code unit of each line. */
    this.classes = files.flatMap(({ text }) => {
      const classes = classify(text, pattern);
      let end = -1;
      return text.split("\n").map(({ length }) => classes.slice(end + 1, (end += length + 1)));
    });
    /** The line in each row. Before the lines of a file comes its name. */
    this.rows = recording.lines.flatMap(({ file, number }, line) =>
      number === 1 && files.length > 1 ? [files[file].path, line] : [line],
    );
  }

  /** @param {View} view */
  show({ place, isNewVersion }) {
    const { index, lines } = this.recording;
    const own = this.recording.methodOf(place.version).lines;
    const inlined = new Set(index.versions[place.version].lines);
    const [first, last] = [own[0], own[own.length - 1]];
    // The top level is spread between the functions. A function also has its `end`, and its comments.
    /** @param {number} line */
    const belongs = (line) => {
      const owner = this.recording.owners.get(line);
      const isInside = place.version !== 0 && line > first && (line < last || this.closes(line, last));
      return (
        inlined.has(line) || (owner === undefined ? isInside : owner === index.versions[place.version].method)
      );
    };
    /** @param {number} at */
    const build = (at) => {
      const line = this.rows[at];
      if (typeof line === "string") return element("div", { className: "row file" }, line);
      const row = this.row(line, place.version);
      row.classList.toggle("elsewhere", !belongs(line));
      row.classList.toggle("lit", line === place.line);
      row.ariaCurrent = line === place.line ? "true" : null;
      return row;
    };
    const wanted = place.line >= 0 ? [place.line] : isNewVersion ? own.slice(0, 1) : [];
    this.list.show(
      this.rows.length,
      build,
      wanted.map((line) => this.rows.indexOf(line)),
      place.line < 0 ? "first" : "reveal",
    );
    find("#source small").textContent =
      index.files[lines[place.line >= 0 ? place.line : first]?.file]?.path ?? "";
  }

  /**
   * Whether `line` is one of the `end`s that follow the line `last`.
   * @param {number} line
   * @param {number} last
   */
  closes(line, last) {
    while (line > last && this.recording.lines[line].text.trim() === "end") line--;
    return line === last;
  }

  /**
   * A line with its marks. Those that only other versions have are dashed.
   * @param {number} line
   * @param {number} version
   */
  row(line, version) {
    const { number, text } = this.recording.lines[line];
    const marks = this.recording.marksOn.get(line) ?? [];
    const here = marks.filter((mark) => mark.version === version);
    const badges = [...new Set([...here, ...marks].map(({ cost }) => cost))]
      .slice(0, MAX_BADGES)
      .map((cost) => {
        const made = badge(cost);
        made.classList.toggle("other", !here.some((mark) => mark.cost === cost));
        return made;
      });
    const remarks = this.recording.remarksOn.get(line);
    if (remarks) badges.push(remarkSign(remarks.some(({ missed }) => missed)));
    const plain = this.classes[line];
    const classes = plain.slice(0, MAX_COLUMNS);
    // The shortest of overlapping marks is drawn last, and so shows.
    for (const mark of here.sort((a, b) => b.end - b.start - (a.end - a.start))) {
      const [start, end] = codeUnits(text.slice(0, MAX_COLUMNS), mark);
      for (let at = start; at < end; at++) classes[at] = `${plain[at]} costly ${mark.cost}`;
    }
    const parts = [span("number", String(number)), span("badges", ...badges), painted(text, classes)];
    const row = element("div", { className: "row" }, ...parts);
    row.dataset.line = String(line);
    return row;
  }
}

/**
 * Where a mark starts and ends in its line, as strings count.
 * @param {string} text
 * @param {Mark} mark
 */
function codeUnits(text, { start, end }) {
  if (!/[\ud800-\udbff]/.test(text)) return [start, Math.min(end, text.length)];
  return [start, end].map((count) => [...text].slice(0, count).join("").length);
}
