// Shows the drawings that Python laid out, in the app and in a saved web page.
// Streamlit calls the default export whenever the data changes.

const LARGEST = 1.35;
const PADDING = 5;
const DRAG_PIXELS = 4;
const LEAST_HEIGHT = 380;
const PHONE = { width: 640, height: 520 };
// Where a story's words stand below its picture, the picture is low, and follows the step.
const STACKED_STORY = { width: 950, height: 250, scale: 0.9 };
const PATIENCE_MS = 1500;
const SVG = "http://www.w3.org/2000/svg";
const viewers = new WeakMap();
const preferred = { direction: "", panel: true }; // these outlive a change of page

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".viewer");
  if (!viewers.has(root)) viewers.set(root, new Viewer(root));
  const viewer = viewers.get(root);
  viewer.send = (kind, node = viewer.selected) => setTriggerValue?.("action", { kind, node });
  viewer.show(data);
}

class Viewer {
  constructor(root) {
    this.root = root;
    this.stage = root.querySelector(".stage");
    this.panel = root.querySelector(".panel");
    this.view = { x: 0, y: 0, scale: 1 };
    this.wireTools();
    this.wirePointer();
    this.stage.onkeydown = (event) => this.press(event);
    const observer = new ResizeObserver(() => root.isConnected && this.data && this.draw());
    observer.observe(this.stage);
    // What stands above the picture comes and goes.
    observer.observe(root.closest("[data-testid=stMainBlockContainer]") ?? document.body);
    observer.observe(document.documentElement);
  }

  show(data) {
    const isSameTree = data.drawings.down === this.data?.drawings.down;
    if (data.subject !== this.data?.subject) this.steer(false);
    this.data = data;
    // An answer to an earlier key press must not pull the selection back.
    const isBehind = isSameTree && Date.now() - this.chosenAt < PATIENCE_MS;
    if (!isBehind) this.selected = data.selected;
    if (this.selected === data.selected) this.chosenAt = 0;
    this.root.dataset.mode = data.mode;
    this.root.querySelector(".legend").replaceChildren(...data.legend.map(legendEntry));
    this.showTools();
    this.draw();
    this.highlight();
    this.mark();
  }

  showTools() {
    const { tools, reasons } = this.data;
    for (const name of ["fold", "all", "smaller", "larger"]) {
      const button = this.tool(name);
      button.hidden = !(name in tools);
      button.disabled = !tools[name];
      if (tools[name]?.length) button.textContent = tools[name];
    }
    const impurity = this.tool("impurity");
    impurity.parentElement.hidden = !tools.impurity;
    impurity.checked = tools.impurity?.isOn;
    impurity.nextElementSibling.textContent = tools.impurity?.label;
    this.tool("direction").value = preferred.direction;
    this.tool("panel").hidden = !reasons;
    this.tool("panel").textContent = preferred.panel ? "Hide the reason" : "Show the reason";
    this.tool("panel").ariaExpanded = preferred.panel;
    this.panel.hidden = !(reasons && preferred.panel);
  }

  tool(name) {
    return this.root.querySelector(`[name=${name}]`);
  }

  // Drawing

  draw() {
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? scrollY;
    const above = this.stage.getBoundingClientRect().top + scrolled;
    let height = Math.max(innerHeight - above - 8, Math.min(LEAST_HEIGHT, innerHeight - 60));
    if (innerWidth <= PHONE.width) height = PHONE.height;
    if (this.isStackedStory) height = STACKED_STORY.height;
    if (!document.fullscreenElement) this.root.style.setProperty("--height", `${height}px`);
    if (!this.stage.clientWidth) return;

    const { drawings } = this.data;
    if (!(this.steered && drawings[this.direction])) this.direction = this.bestDirection();
    if (drawings[this.direction] !== this.drawing) this.replace(drawings[this.direction]);
    if (!this.steered) this.fit();
  }

  // The first layout whose type needs no shrinking, or else the one that needs the least.
  bestDirection() {
    const { drawings } = this.data;
    if (drawings[preferred.direction]) return preferred.direction;
    const scale = (name) => Math.min(1, this.scaleFor(drawings[name]));
    return Object.keys(drawings).reduce((best, name) => (scale(name) > scale(best) ? name : best));
  }

  scaleFor(drawing) {
    const [, , width, height] = extent(drawing);
    const { clientWidth, clientHeight } = this.stage;
    return Math.min((clientWidth - 2 * PADDING) / width, (clientHeight - 2 * PADDING) / height);
  }

  replace(drawing) {
    const anchor = this.steered && this.centreOf(this.selected);
    const hadFocus = this.stage.contains(document.activeElement);
    const svg = new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement;
    svg.removeAttribute("viewBox");
    for (const part of svg.querySelectorAll(".backdrop, .key")) part.remove(); // for saved copies
    this.stage.replaceChildren(svg);
    [this.drawing, this.graph] = [drawing, svg.querySelector(".graph")];
    if (!this.box(this.selected)) this.selected = this.data.selected;
    this.move(0, 0);
    if (anchor) {
      const now = this.centreOf(this.selected); // keep the selected box where the reader left it
      this.move(anchor.x - now.x, anchor.y - now.y);
    }
    this.highlight();
    this.mark();
    if (hadFocus) this.box(this.selected).focus({ preventScroll: true });
  }

  highlight() {
    const selected = this.box(this.selected);
    if (!selected) return;
    for (const part of this.stage.querySelectorAll(".on-path")) {
      part.classList.remove("selected", "on-path");
      part.removeAttribute("aria-selected");
      if (part.hasAttribute("tabindex")) part.tabIndex = -1; // without one, it would lose the focus
    }
    selected.classList.add("selected");
    selected.ariaSelected = true;
    if (this.data.mode !== "story") selected.tabIndex = 0;
    for (let box = selected; box; box = this.byId(box.dataset.parent)) {
      box.classList.add("on-path");
      this.byId(`to-${box.id}`)?.classList.add("on-path");
    }
    const reason = this.data.reasons?.[this.selected];
    if (reason && reason !== this.reason) this.panel.innerHTML = this.reason = reason;
    if (this.steered) this.reveal(selected);
  }

  mark() {
    const { new: fresh = [], unseen = [], undecided = [], unsplit = [] } = this.data.marks ?? {};
    const hide = (selector) => {
      for (const part of this.stage.querySelectorAll(selector)) part.classList.add("unseen");
    };
    const add = (number, tag, kind, attributes) => {
      const mark = document.createElementNS(SVG, tag);
      for (const pair of Object.entries(attributes)) mark.setAttribute(...pair);
      mark.classList.add("mark", kind);
      this.box(number).append(mark);
      return mark;
    };
    if (!this.graph) return;
    for (const part of this.stage.querySelectorAll(".mark")) part.remove();
    for (const part of this.stage.querySelectorAll(".unseen")) part.classList.remove("unseen");

    for (const n of unseen) hide(`#node-${n}, #to-node-${n}`);
    for (const n of unsplit) hide(`[id$="more-${n}"], [id*="absent-${n}-"]`);
    for (const n of undecided) {
      const title = this.box(n).querySelector(".title");
      hide(`#node-${n} .title`);
      add(n, "text", "question", { x: title.getAttribute("x"), y: title.getAttribute("y") }).append("?");
    }
    for (const n of fresh) {
      const cx = this.box(n).querySelector(".frame").getAttribute("width");
      add(n, "circle", "new", { cx, cy: 0, r: 4 });
    }
  }

  // Moving about

  fit() {
    const [x, y, width] = extent(this.drawing);
    const isLarge = document.fullscreenElement || this.data.mode === "story";
    const largest = (this.direction === "outline" ? 1.1 : LARGEST) * (isLarge ? 2 : 1);
    const scale = clamp(this.scaleFor(this.drawing), this.isStackedStory ? STACKED_STORY.scale : 0, largest);
    const left = (this.stage.clientWidth - width * scale) / 2;
    this.view = { x: left - x * scale, y: PADDING - y * scale, scale };
    this.move(0, 0);
    if (this.isStackedStory) this.reveal(this.box(this.selected), 60);
  }

  get isStackedStory() {
    return this.data.mode === "story" && innerWidth <= STACKED_STORY.width;
  }

  reveal(box, margin = 0) {
    const [inner, outer] = [box, this.stage].map((each) => each.getBoundingClientRect());
    const shift = (start, end) =>
      Math.max(outer[start] + margin - inner[start], 0) + Math.min(outer[end] - margin - inner[end], 0);
    this.move(shift("left", "right"), shift("top", "bottom"));
  }

  steer(isSteered) {
    this.steered = isSteered;
    this.stage.classList.toggle("steered", isSteered);
  }

  move(dx, dy) {
    const { x, y, scale } = Object.assign(this.view, { x: this.view.x + dx, y: this.view.y + dy });
    this.graph.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  zoom(factor, about) {
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    const [x, y] = about ? [about.x - left, about.y - top] : [width / 2, height / 2];
    const scale = clamp(this.view.scale * factor, 0.02, 5);
    const shrink = 1 - scale / this.view.scale;
    this.view.scale = scale;
    this.steer(true);
    this.move((x - this.view.x) * shrink, (y - this.view.y) * shrink);
  }

  byId(id) {
    return id ? this.stage.querySelector(`#${id}`) : null;
  }

  box(number) {
    return this.byId(`node-${number}`);
  }

  centreOf(number) {
    const box = this.box(number)?.getBoundingClientRect();
    return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  // Input

  choose(box) {
    const [kind, number] = box.id.split("-");
    if (kind === "more") this.send("unfold", Number(number));
    if (kind !== "node" || !this.data.canSelect) return;
    [this.selected, this.chosenAt] = [Number(number), Date.now()];
    this.highlight();
    this.send("select");
  }

  // As in any tree view: up and down through the boxes, left to the parent, right to a child.
  press(event) {
    const boxes = [...this.stage.querySelectorAll(".node:not([id^=absent])")];
    const box = event.target.closest(".node");
    const at = boxes.indexOf(box);
    const next = {
      ArrowDown: boxes[at + 1],
      ArrowUp: boxes[at - 1],
      ArrowLeft: this.byId(box?.dataset.parent),
      ArrowRight: boxes.find((each) => each.dataset.parent === box?.id),
      Home: boxes[0],
      End: boxes.at(-1),
    };
    if (event.key === "Enter" || event.key === " ") this.choose(box);
    else if (!(event.key in next)) return;
    event.preventDefault();
    const target = next[event.key];
    if (!target) return;
    if (target.id.startsWith("node")) this.choose(target);
    if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  wireTools() {
    const afresh = (action) => () => {
      this.steer(false);
      action();
      this.showTools();
      this.draw();
    };
    const actions = {
      in: () => this.zoom(1.25),
      out: () => this.zoom(0.8),
      fit: afresh(() => {}),
      all: afresh(() => this.send("all")),
      panel: afresh(() => (preferred.panel = !preferred.panel)),
      screen: afresh(() => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen())),
      png: async () => save(await toPng(this.drawing), "tree.png"),
    };
    this.root.onclick = (event) => {
      const name = event.target.closest("button, input")?.name;
      if (this.panel.contains(event.target) && name && document.fullscreenElement) document.exitFullscreen();
      if (name) (actions[name] ?? (() => this.send(name)))();
    };
    const direction = this.tool("direction");
    direction.onchange = afresh(() => (preferred.direction = direction.value));
  }

  wirePointer() {
    const fingers = new Map();
    const middle = () => {
      const [first, second = first] = fingers.values();
      const span = Math.hypot(first.x - second.x, first.y - second.y);
      return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span };
    };
    let travelled;
    this.stage.onpointerdown = (event) => {
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, event);
      travelled = 0;
    };
    this.stage.onpointerup = this.stage.onpointercancel = (event) => fingers.delete(event.pointerId);
    // The browser would take two fingers for a scroll.
    this.stage.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
    this.stage.onpointermove = (event) => {
      if (!fingers.has(event.pointerId) || !event.buttons) return;
      const before = middle();
      fingers.set(event.pointerId, event);
      const after = middle();
      if (before.span && after.span) this.zoom(after.span / before.span, before);
      travelled += Math.hypot(after.x - before.x, after.y - before.y);
      // Until it is zoomed, one finger scrolls the page.
      if (event.pointerType === "touch" ? !this.steered : travelled <= DRAG_PIXELS) return;
      if (event.pointerType !== "touch") this.stage.setPointerCapture(event.pointerId);
      this.steer(true);
      this.move(after.x - before.x, after.y - before.y);
    };
    this.stage.onclick = (event) => {
      const box = event.target.closest(".node");
      if (!box || travelled > DRAG_PIXELS) return;
      this.choose(box);
      box.focus({ preventScroll: true }); // so that the arrow keys go on from here
    };
    this.stage.onwheel = (event) => {
      // A plain scroll belongs to the page. A trackpad pinch arrives as Ctrl + scroll.
      if (!(event.ctrlKey || event.metaKey || document.fullscreenElement)) return;
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 120), event);
    };
  }
}

function extent(drawing) {
  return drawing.match(/data-extent="([^"]*)"/)[1].split(" ").map(Number);
}

function legendEntry({ name, colour, glyph }) {
  const [entry, mark] = [document.createElement("span"), document.createElement("b")];
  mark.style.color = colour;
  mark.append(glyph);
  entry.append(mark, ` ${name}`);
  return entry;
}

async function toPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(3, 8000 / Math.max(image.width, image.height)); // canvases have a limit
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function save(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
