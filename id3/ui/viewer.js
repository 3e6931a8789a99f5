// Shows the SVG that Python laid out. Streamlit calls the default export whenever the data changes.

const LEGIBLE = 0.58; // a picture never opens smaller than this
const LARGEST = 1.5;
const PADDING = 10;
const DRAG_PIXELS = 4;
const viewers = new WeakMap();

// A switch or tab that keeps the focus after a click would swallow the arrow keys.
function releaseFocus(selector) {
  if (document.activeElement.matches(selector)) document.activeElement.blur();
}
addEventListener("pointerup", () => setTimeout(releaseFocus, 50, ".st-key-step-bar input, :has(.st-key-step) [role=tab]"));

export default function ({ parentElement, data, setTriggerValue }) {
  if (!viewers.has(parentElement)) viewers.set(parentElement, new Viewer(parentElement));
  const viewer = viewers.get(parentElement);
  viewer.send = (kind, node) => setTriggerValue("action", { kind, node });
  viewer.show(data);
}

class Viewer {
  constructor(root) {
    this.root = root;
    this.stage = root.querySelector(".stage");
    this.view = { x: 0, y: 0, scale: 1 };
    this.wireButtons();
    this.wirePointer();
    new ResizeObserver(() => this.graph && this.frame()).observe(this.stage);
  }

  show(data) {
    const before = this.data;
    this.data = data;
    this.selected = data.lineage.at(-1);
    if (data.subject !== before?.subject) this.steered = false;
    if (data.svg !== before?.svg) this.replacePicture(data.subject === before?.subject);
    else this.reveal();
    this.highlight();
    this.mark();
    if (data.mode === "story") releaseFocus("[role=tab]:not(:focus-visible)");

    const fold = this.root.querySelector("[name=fold]");
    fold.disabled = !data.fold;
    fold.textContent = data.fold === "unfold" ? "Unfold" : "Fold";
    const all = this.root.querySelector("[name=all]");
    all.disabled = data.isWhole && !data.showAll;
    all.textContent = data.showAll ? "Fold back" : data.isHuge ? "Unfold more" : "Unfold all";
    this.root.querySelector(".viewer").dataset.mode = data.mode;
    this.root.querySelector(".legend").replaceChildren(...data.legend.map(legendEntry));
  }

  replacePicture(sameSubject) {
    const anchor = sameSubject && this.steered && this.centreOf(this.selected);
    const svg = new DOMParser().parseFromString(this.data.svg, "image/svg+xml").documentElement;
    svg.removeAttribute("viewBox");
    this.graph = svg.querySelector(".graph");
    // The backdrop and the legend are for saved copies; the titles hold only ids.
    for (const part of svg.querySelectorAll(".graph > :not(g), title")) part.remove();
    this.stage.replaceChildren(svg);
    if (!anchor) return this.frame();
    const now = this.centreOf(this.selected); // keep the selected box where the reader left it
    this.move(anchor.x - now.x, anchor.y - now.y);
    this.reveal();
  }

  highlight() {
    for (const part of this.stage.querySelectorAll(".selected, .on-path")) {
      part.classList.remove("selected", "on-path");
    }
    this.box(this.selected).classList.add("selected");
    for (const number of this.data.lineage) {
      this.box(number).classList.add("on-path");
      this.stage.querySelector(`#branch-${number}`)?.classList.add("on-path");
    }
  }

  mark() {
    const { new: fresh = [], unseen = [], undecided = [], unsplit = [] } = this.data.marks;
    const hide = (selector) => {
      for (const part of this.stage.querySelectorAll(selector)) part.classList.add("unseen");
    };
    for (const part of this.stage.querySelectorAll(".mark")) part.remove();
    for (const part of this.stage.querySelectorAll(".unseen")) part.classList.remove("unseen");

    for (const n of unseen) hide(`#node-${n}, #branch-${n}`);
    for (const n of unsplit) hide(`#more-${n}, #to-more-${n}, [id*="absent-${n}-"]`);
    for (const n of undecided) {
      const headline = `#node-${n} text[font-weight=bold]`;
      const { x, y, width, height } = this.stage.querySelector(headline).getBBox();
      hide(headline);
      this.write(n, "?", "question", x + width / 2, y + 0.8 * height);
    }
    for (const n of fresh) {
      const { x, y, width, height } = this.box(n).querySelector("path, polygon").getBBox();
      this.write(n, "new", "new", x + width - 13, y + height + 5);
    }
  }

  write(number, words, kind, x, y) {
    const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
    for (const [name, value] of Object.entries({ x, y, class: `mark ${kind}` })) {
      text.setAttribute(name, value);
    }
    text.append(words);
    this.box(number).append(text);
  }

  // Moving about

  frame() {
    const smallest = this.data.mode === "explore" ? LEGIBLE : 0.7 * LEGIBLE;
    if (!this.steered) this.fit(this.data.showAll && this.data.isWhole ? 0 : smallest);
    this.reveal();
  }

  fit(smallest) {
    const picture = this.graph.getBBox();
    const width = this.stage.clientWidth - 2 * PADDING;
    const height = this.stage.clientHeight - 2 * PADDING;
    if (width <= 0 || !picture.width) return;
    const whole = Math.min(width / picture.width, height / picture.height);
    const scale = clamp(whole, smallest, document.fullscreenElement ? 2 * LARGEST : LARGEST);
    const spare = width - picture.width * scale;
    const rootOffset = (this.centreInPicture(1).x - picture.x) * scale;
    const left = spare >= 0 ? spare / 2 : clamp(width / 2 - rootOffset, spare, 0);
    this.view = { x: PADDING + left - picture.x * scale, y: PADDING - picture.y * scale, scale };
    this.move(0, 0);
  }

  reveal() {
    const box = this.box(this.selected).getBoundingClientRect();
    const stage = this.stage.getBoundingClientRect();
    if (!stage.width) return;
    const inside = (start, end, low, high) => start >= low && end <= high;
    const centre = this.centreOf(this.selected);
    this.move(
      inside(box.left, box.right, stage.left, stage.right) ? 0 : stage.width / 2 - centre.x,
      inside(box.top, box.bottom, stage.top, stage.bottom) ? 0 : stage.height / 2 - centre.y,
    );
  }

  move(dx, dy) {
    const { x, y, scale } = Object.assign(this.view, { x: this.view.x + dx, y: this.view.y + dy });
    this.graph.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  zoom(factor, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const scale = clamp(this.view.scale * factor, 0.02, 5);
    const shrink = 1 - scale / this.view.scale;
    this.view.scale = scale;
    this.steered = true;
    this.move((x - this.view.x) * shrink, (y - this.view.y) * shrink);
  }

  box(number) {
    return this.stage.querySelector(`#node-${number}`);
  }

  centreInPicture(number) {
    const { x, y, width, height } = this.box(number).getBBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  centreOf(number) {
    if (!this.box(number)) return null;
    const { x, y } = this.centreInPicture(number);
    return { x: this.view.x + x * this.view.scale, y: this.view.y + y * this.view.scale };
  }

  // Input

  wireButtons() {
    const frame = this.root.querySelector(".viewer");
    const actions = {
      in: () => this.zoom(1.25),
      out: () => this.zoom(0.8),
      fit: () => {
        this.steered = false;
        this.fit(0);
      },
      fold: () => this.send(this.data.fold, this.selected),
      all: () => {
        this.steered = false;
        this.send("all", this.selected);
      },
      screen: () => {
        this.steered = false;
        document.fullscreenElement ? document.exitFullscreen() : frame.requestFullscreen();
      },
      svg: () => save(new Blob([this.data.svg], { type: "image/svg+xml" }), "tree.svg"),
      png: async () => save(await toPng(this.data.svg), "tree.png"),
    };
    for (const button of this.root.querySelectorAll("button")) button.onclick = actions[button.name];
  }

  wirePointer() {
    let last, travelled;
    this.stage.onpointerdown = (event) => ([last, travelled] = [event, 0]);
    this.stage.onpointermove = (event) => {
      if (!last || !event.buttons) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      travelled += Math.hypot(dx, dy);
      last = event;
      if (travelled <= DRAG_PIXELS) return;
      this.stage.setPointerCapture(event.pointerId);
      this.steered = true;
      this.move(dx, dy);
    };
    this.stage.onclick = (event) => {
      last = null;
      const [kind, number] = event.target.closest(".node")?.id.split("-") ?? [];
      if (travelled > DRAG_PIXELS || !kind) return;
      if (kind === "more") this.steered = true;
      this.send(kind === "more" ? "unfold" : "select", Number(number));
    };
    this.stage.onwheel = (event) => {
      // A plain scroll belongs to the page. A trackpad pinch arrives as Ctrl + scroll.
      if (!(event.ctrlKey || event.metaKey || document.fullscreenElement)) return;
      event.preventDefault();
      const { left, top } = this.stage.getBoundingClientRect();
      const factor = Math.exp(-clamp(event.deltaY, -25, 25) / 120);
      this.zoom(factor, event.clientX - left, event.clientY - top);
    };
  }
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
  const scale = Math.min(2, 8000 / Math.max(image.width, image.height)); // canvases have a limit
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
