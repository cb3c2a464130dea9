// Guesses which copy of a line runs most. Passes copy loops, and the first copy is seldom the hot one.

/**
 * Those of `items` with the highest score.
 * @param {number[]} items
 * @param {(item: number) => number} score
 */
function hottest(items, score) {
  const scores = items.map(score);
  const best = scores.reduce((most, next) => Math.max(most, next), -Infinity);
  return items.filter((_, at) => scores[at] === best);
}

/**
 * A score for each block: deep in loops, then on vectors, then without a check.
 * @param {State} state
 */
function heatOfBlocks({ blocks, code }) {
  const texts = code.text.split("\n");
  return blocks.map(({ row, depth, cold }, at) => {
    const text = texts.slice(row, blocks[at + 1]?.row).join("\n");
    const bonus = (/64x[24]\b/.test(text) ? 2 : 0) + (/(wrap|check)_index /.test(text) ? 0 : 1);
    return cold ? -1 : 4 * depth + bonus;
  });
}

/**
 * A score for each row of IR.
 * @param {State} state
 */
function heatOfRows(state) {
  const rows = state.code.origins.map(() => -1);
  heatOfBlocks(state).forEach((heat, at) => rows.fill(heat, state.blocks[at].row, state.blocks[at + 1]?.row));
  return rows;
}

/**
 * A score for each row of assembly, where a loop ends in a conditional jump backwards. One that crosses
 * a `ret` only comes back from rare code.
 * @param {string[]} texts
 */
function heatOfAssembly(texts) {
  /** @type {Map<string | undefined, number>} */
  const labels = new Map();
  /** @type {number[]} */
  const heats = texts.map((text) => (/%ymm|^\tv?(p[a-z]+q|(add|sub|mul|div)pd) /.test(text) ? 1 : 0));
  texts.forEach((text, end) => {
    if (text === "\tret") labels.clear();
    if (text.endsWith(":")) labels.set(text.slice(0, -1), end);
    const start = labels.get(text.match(/^\tj(?!mp)\w+ +(\S+)$/)?.[1]);
    for (let row = start ?? Infinity; row <= end; row++) heats[row] += 2;
  });
  return heats;
}
