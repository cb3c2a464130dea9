// What the compiler recorded, as report.rs writes it.
//
// A *line* is a source line, numbered from 0 through all the files. A *row* is a line of IR or of
// assembly. A *method* is a function as lowered, and a *version* is one of its specialisations.

/** @typedef {"tagged" | "dynamic" | "bounds" | "fallback" | "allocation"} Cost */

/**
 * @typedef {object} Index
 * @property {string} title
 * @property {string[]} keywords
 * @property {{name: string, summary: string}[]} stages The lowering, each run of a pass, and "final".
 * @property {{path: string, text: string}[]} files
 * @property {{name: string, library: boolean, lines: number[]}[]} methods
 * @property {Version[]} versions
 * @property {Mark[]} marks In source order.
 * @property {Remark[]} remarks In source order.
 */

/**
 * @typedef {object} Version
 * @property {number} method
 * @property {string} signature
 * @property {number[]} states Its history, as indices in its method's chapter.
 * @property {number | null} removed The stage that removed it.
 * @property {number[]} lines The lines that its final IR comes from.
 */

/**
 * @typedef {object} Mark A cost that remains at `row` of a version's final IR.
 * @property {Cost} cost
 * @property {number} line
 * @property {number} start In code points.
 * @property {number} end
 * @property {number} version
 * @property {number} row
 */

/** @typedef {{line: number, missed: boolean, text: string, hint: string | null}} Remark */

/**
 * @typedef {object} Chapter The code of one method's versions.
 * @property {number[][]} origins Each is a line, then those of the calls through which it was inlined.
 * @property {State[]} states
 * @property {[version: number, code: Code][]} assembly
 */

/** @typedef {{text: string, origins: number[]}} Code Rows, and an index in the origins for each. */
/** @typedef {{row: number, successors: number[], depth: number, cold: boolean}} Block */
/** @typedef {{stage: number, code: Code, blocks: Block[], calls: [row: number, version: number][]}} State */

/**
 * @typedef {object} Place What the reader has chosen. It is kept in the address, so Back works.
 * @property {number} version
 * @property {number} stage
 * @property {number} line -1 for none.
 */

/** @type {Record<Cost, {letter: string, name: string, meaning: string, advice: string}>} */
const COSTS = {
  tagged: {
    letter: "T",
    name: "tagged",
    meaning: "Stays tagged, as its type is known only at run time",
    advice: "Give the variable, the field or the array's elements one type.",
  },
  dynamic: {
    letter: "D",
    name: "dynamic",
    meaning: "Stays dynamic, testing types to choose what to run",
    advice: "Give each argument one type.",
  },
  bounds: {
    letter: "B",
    name: "bounds check",
    meaning: "Keeps its bounds check",
    advice: "Index with the loop's counter, and take rows out of the inner loop.",
  },
  fallback: {
    letter: "b",
    name: "fallback check",
    meaning: "Keeps its bounds check only in the loop's fallback",
    advice: "Nothing needs changing: the fast version has no check.",
  },
  allocation: {
    letter: "A",
    name: "allocation",
    meaning: "Allocates memory",
    advice: "If this is in a loop, make the object once, outside it.",
  },
};

/**
 * Reads one line of the packed data.
 * @param {string} packed
 * @returns {Promise<unknown>}
 */
function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * @template Key, Item
 * @param {Map<Key, Item[]>} groups
 * @param {Key} key
 * @param {Item} item
 */
function addTo(groups, key, item) {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The recording, with the tables that the columns look things up in. */
class Recording {
  /**
   * @param {Index} index
   * @param {string[]} chapters Packed, one for each method.
   */
  constructor(index, chapters) {
    this.index = index;
    this.chapters = chapters;
    this.lastStage = index.stages.length - 1;
    this.lines = index.files.flatMap(({ text }, file) =>
      text.split("\n").map((text, at) => ({ file, number: at + 1, text })),
    );
    /** @type {Map<number, Mark[]>} */
    this.marksOn = new Map();
    for (const mark of index.marks) addTo(this.marksOn, mark.line, mark);
    /** @type {Map<number, Remark[]>} */
    this.remarksOn = new Map();
    for (const remark of index.remarks) addTo(this.remarksOn, remark.line, remark);
    /** @type {Map<number, number[]>} The versions whose final code has something of each line. */
    this.holders = new Map();
    /** @type {Map<number, number[]>} */
    this.versionsOf = new Map();
    index.versions.forEach(({ method, lines }, version) => {
      addTo(this.versionsOf, method, version);
      for (const line of lines) addTo(this.holders, line, version);
    });
    /** @type {Map<number, number>} The method that each line was lowered into. */
    this.owners = new Map(index.methods.flatMap(({ lines }, method) => lines.map((line) => [line, method])));
    /** @type {{method: number, chapter: Promise<unknown>} | undefined} */
    this.unpacked = undefined;
  }

  /** @param {number} method */
  async chapter(method) {
    if (this.unpacked?.method !== method) this.unpacked = { method, chapter: unpack(this.chapters[method]) };
    return /** @type {Chapter} */ (await this.unpacked.chapter);
  }

  /** @param {number} version */
  methodOf(version) {
    return this.index.methods[this.index.versions[version].method];
  }

  /** @param {number} version */
  nameOf(version) {
    return this.methodOf(version).name + this.index.versions[version].signature;
  }

  /** How to say when, of a stage. @param {number} stage */
  when(stage) {
    return stage === this.lastStage ? "after the last pass" : `after ${this.index.stages[stage].name}`;
  }

  /** The last stage after which a version exists. @param {number} version */
  lastStageOf(version) {
    return (this.index.versions[version].removed ?? this.index.stages.length) - 1;
  }

  /**
   * The version in which to look at a line: a version of its own method if one survives, else one
   * that it was inlined into.
   * @param {number} line
   * @returns {number | undefined}
   */
  versionFor(line) {
    const own = this.versionsOf.get(this.owners.get(line) ?? -1) ?? [];
    const holders = this.holders.get(line) ?? [];
    return holders.find((version) => own.includes(version)) ?? holders[0] ?? own[0];
  }
}

/** @param {Place} place */
function addressOf({ version, stage, line }) {
  return `#${version}/${stage}/${line}`;
}
