// Builds elements, and lists of rows. Text enters the page only as text nodes, never as markup.

const ROW_HEIGHT = 18;
/** How many rows beyond the visible ones exist, so that the browser's Find sees most functions whole. */
const SPARE_ROWS = 200;
/** Longer rows are cut. */
const MAX_COLUMNS = 1000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/** @param {string} className @param {(Node | string)[]} children */
function span(className, ...children) {
  return element("span", { className }, ...children);
}

/** @param {string} selector */
function find(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {Cost} cost */
function badge(cost) {
  return element("span", { className: `badge ${cost}`, title: COSTS[cost].name }, COSTS[cost].letter);
}

/** @param {boolean} missed */
function remarkSign(missed) {
  const properties = { className: missed ? "note missed" : "note", title: missed ? "not done" : "done" };
  return element("span", properties, missed ? "!" : "✓");
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text @param {number} length */
function shortened(text, length) {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/**
 * The class of each code unit of `text`: the name of the group of `pattern` that matched it.
 * @param {string} text
 * @param {RegExp} pattern
 */
function classify(text, pattern) {
  /** @type {string[]} */
  const classes = Array(text.length).fill("");
  for (const { 0: match, index, groups = {} } of text.matchAll(pattern)) {
    classes.fill(Object.keys(groups).find((name) => groups[name]) ?? "", index, index + match.length);
  }
  return classes;
}

/**
 * Text in runs of one class. Control characters, and those that reorder text, show as U+FFFD.
 * @param {string} whole
 * @param {string[]} classes
 */
function painted(whole, classes) {
  const text = shortened(whole, MAX_COLUMNS).replace(/[^\P{Cc}\t]|[\u2028-\u202e\u2066-\u2069]/gu, "\ufffd");
  const result = span("text");
  for (let start = 0, end = 1; start < text.length; start = end++) {
    while (end < text.length && classes[end] === classes[start]) end++;
    const run = text.slice(start, end);
    result.append(classes[start] ? span(classes[start], run) : run);
  }
  return result;
}

/**
 * Which wanted row to scroll to: the first unless one is in view, the first, or the next out of view.
 * @typedef {"reveal" | "first" | "onward"} Scroll
 */

/** A scrolling list that builds only the rows near those in view. */
class RowList {
  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.pane = pane;
    this.body = element("div", { className: "rows" });
    this.body.style.setProperty("--row", `${ROW_HEIGHT}px`);
    this.count = 0;
    /** @type {(row: number) => HTMLElement} */
    this.build = () => span("row");
    this.built = { start: 0, end: 0 };
    const follow = () => {
      const { start, end } = this.visible();
      if (start < this.built.start || end > this.built.end) this.rebuild();
    };
    pane.addEventListener("scroll", follow);
    new ResizeObserver(follow).observe(pane);
  }

  /**
   * Shows `count` rows, and scrolls to one of those that are `wanted`.
   * @param {number} count
   * @param {(row: number) => HTMLElement} build
   * @param {number[]} wanted
   * @param {Scroll} scroll
   */
  show(count, build, wanted, scroll) {
    [this.count, this.build] = [count, build];
    this.body.style.height = `${count * ROW_HEIGHT}px`;
    this.body.style.paddingTop = "0";
    if (!this.body.isConnected) this.pane.replaceChildren(this.body);
    this.body.replaceChildren();
    const { start, end } = this.visible();
    const isInView = wanted.some((row) => row >= start && row < end);
    const target = {
      reveal: isInView ? undefined : wanted[0],
      first: wanted[0],
      onward: wanted.find((row) => row >= end) ?? wanted.find((row) => row < start),
    }[scroll];
    if (target !== undefined) this.pane.scrollTop = target * ROW_HEIGHT - this.pane.clientHeight / 5;
    this.rebuild();
  }

  /** Shows a sentence in place of rows. @param {(Node | string)[]} words */
  notice(...words) {
    this.count = 0;
    this.pane.replaceChildren(element("p", { className: "notice" }, ...words));
  }

  /** The rows that are wholly in view. */
  visible() {
    const { scrollTop, clientHeight } = this.pane;
    const end = Math.floor((scrollTop + clientHeight) / ROW_HEIGHT);
    return { start: Math.ceil(scrollTop / ROW_HEIGHT), end: Math.min(end, this.count) };
  }

  rebuild() {
    const visible = this.visible();
    const start = Math.max(0, visible.start - SPARE_ROWS);
    const end = Math.min(this.count, visible.end + SPARE_ROWS);
    this.built = { start: start && start + 1, end: end === this.count ? end : end - 1 };
    this.body.style.paddingTop = `${start * ROW_HEIGHT}px`;
    this.body.replaceChildren(...Array.from({ length: end - start }, (_, at) => this.build(start + at)));
  }
}
