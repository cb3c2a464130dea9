// The column that draws the control-flow graph.

/** Of a larger graph, this many blocks are drawn, around the one that is wanted. */
const MAX_NODES = 200;
const MARGIN = 12;
/** A picture shrinks to fit its column, but no further than this. */
const LEAST_SCALE = 0.55;
const ARROW = 6;

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

class GraphColumn {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.pane = find("#graph .pane");
    /** @type {{state: State, first: number, nodes: SVGElement[]} | undefined} */
    this.drawn = undefined;
  }

  /** @param {View} view */
  show({ place, chapter, state, block, isNewVersion }) {
    const heading = find("#graph small");
    if (!state) {
      this.drawn = undefined;
      heading.replaceChildren();
      return this.pane.replaceChildren();
    }
    const { blocks, code } = state;
    const origins = blocks.map(({ row }, at) =>
      code.origins.slice(row, blocks[at + 1]?.row).map((origin) => chapter.origins[origin]),
    );
    const isLit = origins.map((rows) => rows.some((origin) => origin.includes(place.line)));
    const heats = heatOfBlocks(state);
    const lit = [...blocks.keys()].filter((at) => isLit[at]);
    const wanted = block >= 0 ? block : (hottest(lit, (at) => heats[at])[0] ?? -1);
    if (this.drawn?.state !== state || (wanted >= 0 && !this.drawn.nodes[wanted - this.drawn.first])) {
      const first = Math.max(0, Math.min(wanted - MAX_NODES / 4, blocks.length - MAX_NODES));
      this.drawn = { state, first, nodes: this.draw(state, origins, first) };
    }
    const { first, nodes } = this.drawn;
    nodes.forEach((node, at) => {
      node.classList.toggle("lit", isLit[first + at]);
      node.classList.toggle("focused", first + at === block);
    });
    const part = nodes.length < blocks.length ? `b${first} to b${first + nodes.length - 1} of ` : "";
    heading.textContent = part + counted(blocks.length, "block");
    if (wanted >= 0 || isNewVersion) this.reveal(nodes[Math.max(0, wanted - first)]);
  }

  /** @param {SVGElement} node */
  reveal(node) {
    const [box, frame] = [node.getBoundingClientRect(), this.pane.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom)
      this.pane.scrollTop += box.top - frame.top - frame.height / 5;
    if (box.left < frame.left || box.right > frame.right)
      this.pane.scrollLeft += box.left - frame.left - frame.width / 2;
  }

  /**
   * Draws the blocks from `first` on, and returns their nodes.
   * @param {State} state
   * @param {number[][][]} origins For each row of each block.
   * @param {number} first
   */
  draw({ blocks, code }, origins, first) {
    const shown = blocks.slice(first, first + MAX_NODES);
    const layout = layOut(shown.map(({ successors }) => successors.map((target) => target - first)));
    const texts = code.text.split("\n");
    const edges = layout.routes.map((route) => {
      const branch = shown[route.from].successors.length === 2 ? ["then", "else"][route.branch] : "";
      return shape("g", { class: `edge ${branch} ${route.to <= route.from ? "back" : ""}` }, ...arrow(route));
    });
    const nodes = shown.map(({ row, depth, cold }, at) => {
      const [block, { x, layer }] = [first + at, layout.nodes[at]];
      const node = shape(
        "g",
        {
          class: cold ? "node cold" : "node",
          transform: `translate(${x} ${layer * LAYER_HEIGHT})`,
          "data-block": block,
        },
        shape("title", {}, shortened(texts.slice(row, blocks[block + 1]?.row).join("\n"), 1500)),
        shape("rect", { x: -NODE_WIDTH / 2, width: NODE_WIDTH, height: NODE_HEIGHT, rx: 5 }),
        shape("text", { y: 13 }, `b${block}`),
        shape("text", { y: 25 }, this.linesOf(origins[block])),
      );
      node.style.setProperty("--depth", String(Math.min(depth, 4)));
      return node;
    });
    const [width, height] = [layout.width + 2 * MARGIN, layout.height + 2 * MARGIN];
    const picture = shape("svg", { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` }, ...edges, ...nodes);
    picture.style.width = `clamp(${width * LEAST_SCALE}px, 100%, ${width}px)`;
    this.pane.replaceChildren(picture);
    return nodes;
  }

  /**
   * The range of lines that a block comes from, in the method that gave most of it.
   * @param {number[][]} origins
   */
  linesOf(origins) {
    /** @type {Map<number | undefined, number[]>} */
    const shares = new Map();
    for (const [line] of origins)
      if (line !== undefined) addTo(shares, this.recording.owners.get(line), line);
    const largest = [...shares.values()].reduce(
      (most, share) => (share.length > most.length ? share : most),
      [],
    );
    const lines = largest.sort((a, b) => a - b);
    if (lines.length === 0) return "";
    const [low, high] = [lines[0], lines[lines.length - 1]].map((line) => this.recording.lines[line].number);
    return low === high ? `${low}` : high < 1000 ? `${low}–${high}` : `${low}…`;
  }
}

/**
 * The line and the head of an edge.
 * @param {Route} route
 */
function arrow({ from, to, slots }) {
  const [top, bottom] = [slots[0], slots[slots.length - 1]];
  if (from === to) {
    const [x, y] = [top.x + NODE_WIDTH / 2, top.layer * LAYER_HEIGHT + NODE_HEIGHT / 2];
    const far = x + SELF_LOOP + ARROW;
    return [
      shape("path", { d: `M${x} ${y + 9} C${far} ${y + 12} ${far} ${y - 9} ${x + ARROW} ${y - 8}` }),
      shape("polygon", { points: `${x},${y - 8} ${x + ARROW + 1},${y - 12} ${x + ARROW + 1},${y - 4}` }),
    ];
  }
  const isBack = to < from;
  // An edge leaves a node on the side that it heads for. A back edge keeps clear of its opposite.
  /** @param {Slot} node @param {Slot} next */
  const port = (node, next) => {
    const lean = Math.max(-16, Math.min(16, (next.x - node.x) / 3));
    return node.x + lean + (isBack ? (lean < -4 ? -9 : 9) : 0);
  };
  const [startX, endX] = [port(top, slots[1]), port(bottom, slots[slots.length - 2])];
  const [startY, endY] = [top.layer * LAYER_HEIGHT + NODE_HEIGHT, bottom.layer * LAYER_HEIGHT];
  let [x, y] = [startX, startY + (isBack ? ARROW : 0)];
  let d = `M${x} ${y}`;
  for (const slot of slots.slice(1)) {
    const [nextX, nextY] =
      slot === bottom ? [endX, endY - (isBack ? 0 : ARROW)] : [slot.x, slot.layer * LAYER_HEIGHT];
    d += ` C${x} ${(y + nextY) / 2} ${nextX} ${(y + nextY) / 2} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY + NODE_HEIGHT];
    if (slot !== bottom) d += ` V${y}`;
  }
  const [tipX, tipY, base] = isBack ? [startX, startY, startY + ARROW + 1] : [endX, endY, endY - ARROW];
  const points = `${tipX},${tipY} ${tipX - 3.5},${base} ${tipX + 3.5},${base}`;
  return [shape("path", { d }), shape("polygon", { points })];
}
