// Works out what a pass changed. Values and blocks are numbered afresh after every pass, so rows
// are first paired without their numbers. A pair then stands only if its operands are pairs too.
// Pairs that are out of order with the rest have moved.

/** A value's or a block's number, or else a quoted text in which there is none. */
const NUMBERED = /"(?:\\.|[^"\\])*"|(?<![\w.])([vb]\d+)\b/g;

/** Stretches whose table of common subsequences would be larger count as rewritten. */
const MAX_TABLE = 4_000_000;

/** @typedef {{change: "same" | "moved" | "added" | "removed", row: number}} Edit A removed row is an old one. */

/** @param {string} row */
function numberedIn(row) {
  return [...row.matchAll(NUMBERED)].flatMap((match) => match[1] ?? []);
}

/**
 * The values and the block that a row defines.
 * @param {string} row
 */
function definedIn(row) {
  if (!row.startsWith("    ")) return numberedIn(row);
  return row.match(/(?<=^ +)v\d+(?=:)/) ?? [];
}

/**
 * @param {Code} before
 * @param {Code} after
 * @returns {Edit[]}
 */
function diff(before, after) {
  const [oldRows, newRows] = [before.text.split("\n"), after.text.split("\n")];
  /** @param {string[]} rows @param {Code} code */
  const keys = (rows, code) =>
    rows.map((row, at) => code.origins[at] + row.replace(NUMBERED, (all, name) => name?.[0] ?? all));
  const partners = pairAnywhere(keys(oldRows, before), keys(newRows, after));

  /** @type {Map<string, string>} */
  const oldNames = new Map();
  partners.forEach((old, row) => {
    const names = old < 0 ? [] : definedIn(oldRows[old]);
    if (names.length > 0) definedIn(newRows[row]).forEach((name, at) => oldNames.set(name, names[at]));
  });
  const kept = new Set(oldNames.values());
  // An operand whose own definition was rewritten is not counted as a second change.
  /** @param {string} name @param {string} old */
  const corresponds = (name, old) => oldNames.get(name) === old || !(oldNames.has(name) || kept.has(old));
  /** @param {number} row @param {string[]} names */
  const hasOperands = (row, names) =>
    numberedIn(newRows[row]).every((name, at) => corresponds(name, names[at]));
  const same = partners.map((old, row) =>
    old >= 0 && hasOperands(row, numberedIn(oldRows[old])) ? old : -1,
  );

  const pairs = same.map((old, row) => [old, row]).filter(([old]) => old >= 0);
  const survivors = new Set(same);

  /** @type {Edit[]} */
  const edits = [];
  let [oldRow, newRow] = [0, 0];
  /** @param {number} oldEnd @param {number} newEnd */
  const replaceUpTo = (oldEnd, newEnd) => {
    for (; oldRow < oldEnd; oldRow++) if (!survivors.has(oldRow)) edits.push({ change: "removed", row: oldRow });
    for (; newRow < newEnd; newRow++) edits.push({ change: same[newRow] < 0 ? "added" : "moved", row: newRow });
  };
  for (const [old, row] of longestAscent(pairs)) {
    replaceUpTo(old, row);
    edits.push({ change: "same", row: newRow++ });
    oldRow++;
  }
  replaceUpTo(oldRows.length, newRows.length);
  return edits;
}

/**
 * The rows of each block, and of the function's own heading.
 * @param {string[]} keys
 */
function blocksIn(keys) {
  /** @type {number[][]} */
  const blocks = [];
  keys.forEach((key, row) => (/^\d+ {4}/.test(key) ? blocks.at(-1)?.push(row) : blocks.push([row])));
  return blocks;
}

/**
 * As `pair`, but in any order. Whole blocks that are unchanged go first, wherever they are; then
 * the rest in order; and last the instructions that are left, which have moved on their own.
 * @param {string[]} a
 * @param {string[]} b
 */
function pairAnywhere(a, b) {
  const partners = b.map(() => -1);
  const [inA, inB] = [blocksIn(a), blocksIn(b)];
  /** @param {number[][]} blocks @param {string[]} keys */
  const texts = (blocks, keys) => blocks.map((rows) => rows.map((row) => keys[row]).join("\n"));
  for (const [i, j] of uniquePairs(texts(inA, a), texts(inB, b)))
    inB[j].forEach((row, at) => (partners[row] = inA[i][at]));

  /** @param {(a: string[], b: string[]) => number[][]} pairsOf */
  const pairTheRest = (pairsOf) => {
    const taken = new Set(partners);
    const restA = [...a.keys()].filter((row) => !taken.has(row));
    const restB = [...b.keys()].filter((row) => partners[row] < 0);
    const found = pairsOf(
      restA.map((row) => a[row]),
      restB.map((row) => b[row]),
    );
    for (const [i, j] of found) if (i >= 0) partners[restB[j]] = restA[i];
  };
  pairTheRest((a, b) => pair(a, b).map((i, j) => [i, j]));
  pairTheRest((a, b) => uniquePairs(a, b).filter(([i]) => /^\d+ {4}(?!jump)/.test(a[i])));
  return partners;
}

/**
 * For each key of `b`, the index of its partner in `a`, or -1. Short stretches get a longest common
 * subsequence. Long ones are first cut at keys that occur once on each side, as in patience diff.
 * @param {string[]} a
 * @param {string[]} b
 */
function pair(a, b) {
  const partners = b.map(() => -1);
  const anchors = a.length * b.length > MAX_TABLE ? longestAscent(uniquePairs(a, b)) : [];
  let [i, j] = [0, 0];
  for (const [anchorI, anchorJ] of [...anchors, [a.length, b.length]]) {
    let [endI, endJ] = [anchorI, anchorJ];
    while (i < endI && j < endJ && a[i] === b[j]) partners[j++] = i++;
    while (i < endI && j < endJ && a[endI - 1] === b[endJ - 1]) partners[--endJ] = --endI;
    if ((endI - i) * (endJ - j) <= MAX_TABLE) {
      for (const [x, y] of commonSubsequence(a.slice(i, endI), b.slice(j, endJ))) partners[j + y] = i + x;
    }
    if (anchorJ < b.length) partners[anchorJ] = anchorI;
    [i, j] = [anchorI + 1, anchorJ + 1];
  }
  return partners;
}

/**
 * The places in `a` and in `b` of each key that occurs once in both, in the order of `b`.
 * @param {string[]} a
 * @param {string[]} b
 */
function uniquePairs(a, b) {
  const [inA, inB] = [a, b].map((keys) => {
    /** @type {Map<string, number>} */
    const places = new Map();
    keys.forEach((key, at) => places.set(key, places.has(key) ? -1 : at));
    return places;
  });
  return [...inB].map(([key, j]) => [inA.get(key) ?? -1, j]).filter(([i, j]) => i >= 0 && j >= 0);
}

/**
 * A longest subsequence of `pairs` in which their first members ascend.
 * @param {number[][]} pairs
 */
function longestAscent(pairs) {
  /** @type {number[]} For each length, the pair that ends such a subsequence lowest. */
  const ends = [];
  const previous = pairs.map(([first], at) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pairs[ends[middle]][0] < first) low = middle + 1;
      else high = middle;
    }
    ends[low] = at;
    return low > 0 ? ends[low - 1] : -1;
  });
  const ascent = [];
  for (let at = ends.at(-1) ?? -1; at >= 0; at = previous[at]) ascent.push(pairs[at]);
  return ascent.reverse();
}

/**
 * @param {string[]} a
 * @param {string[]} b
 */
function commonSubsequence(a, b) {
  const width = b.length + 1;
  const lengths = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1, at = i * width + j; j >= 0; j--, at--) {
      lengths[at] =
        a[i] === b[j] ? lengths[at + width + 1] + 1 : Math.max(lengths[at + width], lengths[at + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if (lengths[(i + 1) * width + j] >= lengths[i * width + j + 1]) i++;
    else j++;
  }
  return pairs;
}
