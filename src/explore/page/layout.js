// Lays out a control-flow graph in layers, after Sugiyama.
//
// Nodes come in reverse postorder, so an edge to an earlier node closes a loop; it is laid out as if
// reversed. An edge passes through a slot in each layer that it crosses, and edges with one target
// share their slots.

const NODE_WIDTH = 50;
const NODE_HEIGHT = 30;
const LAYER_HEIGHT = 58;
const SLOT_GAP = 10;
/** The room beside a node for an edge to itself. */
const SELF_LOOP = 16;
const SWEEPS = 6;

/**
 * @typedef {object} Slot A node, or a place where edges pass.
 * @property {number} layer
 * @property {number} x Its centre.
 * @property {number} width
 * @property {Slot[]} above
 * @property {Slot[]} below
 */

/** @typedef {{from: number, to: number, branch: number, slots: Slot[]}} Route Its slots run downwards. */

/**
 * @param {number[][]} successors For each node; those outside the list are ignored.
 * @returns {{nodes: Slot[], routes: Route[], width: number, height: number}}
 */
function layOut(successors) {
  const edges = successors
    .flatMap((targets, from) => targets.map((to, branch) => ({ from, to, branch })))
    .filter(({ to }) => to >= 0 && to < successors.length);
  const levels = successors.map(() => 0);
  for (const { from, to } of edges) if (to > from) levels[to] = Math.max(levels[to], levels[from] + 1);

  /** @type {Slot[][]} */
  const layers = [];
  /** @param {number} layer @param {number} width */
  const addSlot = (layer, width) => {
    /** @type {Slot} */
    const slot = { layer, x: 0, width, above: [], below: [] };
    (layers[layer] ??= []).push(slot);
    return slot;
  };
  const nodes = levels.map((level, node) =>
    addSlot(level, NODE_WIDTH + (successors[node].includes(node) ? 2 * SELF_LOOP : 0)),
  );
  /** @type {Map<string, Slot>} */
  const shared = new Map();
  const routes = edges.map((edge) => {
    const [top, bottom] = [nodes[edge.from], nodes[edge.to]].sort((a, b) => a.layer - b.layer);
    const slots = [top];
    for (let layer = top.layer + 1; layer < bottom.layer; layer++) {
      const key = `${edge.to} ${layer}`;
      const slot = shared.get(key) ?? addSlot(layer, 0);
      shared.set(key, slot);
      slots.push(slot);
    }
    if (bottom !== top) slots.push(bottom);
    slots.slice(1).forEach((slot, at) => link(slots[at], slot));
    return { ...edge, slots };
  });

  arrange(layers);
  straighten(layers);
  const slots = layers.flat();
  const left = slots.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  for (const slot of slots) slot.x -= left;
  const width = slots.reduce((most, { x, width }) => Math.max(most, x + width / 2), 0);
  return { nodes, routes, width, height: (layers.length - 1) * LAYER_HEIGHT + NODE_HEIGHT };
}

/** @param {Slot} upper @param {Slot} lower */
function link(upper, lower) {
  if (upper.below.includes(lower)) return;
  upper.below.push(lower);
  lower.above.push(upper);
}

/**
 * Sweeps down and up, drawing each slot towards its neighbours in the layer before. The last sweeps
 * keep the order and pull from both sides, which straightens the edges.
 * @param {Slot[][]} layers
 */
function arrange(layers) {
  /** @param {Slot} slot @param {Slot[]} neighbours */
  const centre = (slot, neighbours) =>
    neighbours.length > 0 ? neighbours.reduce((sum, { x }) => sum + x, 0) / neighbours.length : slot.x;
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const isDown = sweep % 2 === 0;
    for (const layer of isDown ? layers : layers.toReversed()) {
      for (const slot of layer) slot.x = centre(slot, isDown ? slot.above : slot.below);
      separate(layer.sort((a, b) => a.x - b.x));
    }
  }
  for (let sweep = 0; sweep < 4 * SWEEPS; sweep++) {
    for (const layer of sweep % 2 === 0 ? layers.toReversed() : layers) {
      for (const slot of layer) slot.x = centre(slot, [...slot.above, ...slot.below]);
      separate(layer);
    }
  }
}

/**
 * Makes each long edge run straight down for as long as its neighbours leave room.
 * @param {Slot[][]} layers
 */
function straighten(layers) {
  /** @param {Slot} slot */
  const room = (slot) => {
    const at = layers[slot.layer].indexOf(slot);
    const [left, right] = [layers[slot.layer][at - 1], layers[slot.layer][at + 1]];
    return [
      left ? left.x + left.width / 2 + SLOT_GAP : -Infinity,
      right ? right.x - right.width / 2 - SLOT_GAP : Infinity,
    ];
  };
  const done = new Set();
  for (const start of layers.flat()) {
    const run = [];
    let [low, high] = [-Infinity, Infinity];
    for (let slot = start; slot.width === 0 && !done.has(slot); slot = slot.below[0]) {
      const [least, most] = room(slot);
      if (Math.max(low, least) > Math.min(high, most)) break;
      [low, high] = [Math.max(low, least), Math.min(high, most)];
      run.push(slot);
      done.add(slot);
    }
    const mean = run.reduce((sum, { x }) => sum + x, 0) / run.length;
    for (const slot of run) slot.x = Math.max(low, Math.min(high, mean));
  }
}

/**
 * Moves the slots of a layer as little as keeps them apart and in order: those that would overlap
 * are joined in a run, which sits at the mean of their wishes.
 * @param {Slot[]} layer
 */
function separate(layer) {
  /** @type {{shift: number, count: number}[]} */
  const runs = [];
  let edge = 0;
  const packed = layer.map(({ x, width }) => {
    const centre = edge + width / 2;
    edge += width + SLOT_GAP;
    let run = { shift: x - centre, count: 1 };
    for (let last = runs.at(-1); last && last.shift > run.shift; last = runs.at(-1)) {
      const count = last.count + run.count;
      run = { shift: (last.shift * last.count + run.shift * run.count) / count, count };
      runs.pop();
    }
    runs.push(run);
    return centre;
  });
  let at = 0;
  for (const { shift, count } of runs) {
    for (const end = at + count; at < end; at++) layer[at].x = packed[at] + shift;
  }
}
