// Shows a scene (see ui/scene.py) and plays its steps. Everything in it was computed in Python.

const stages = new WeakMap();

// ui/server.py puts the script in the page.
const plotlyLoaded = new Promise((resolve) =>
  window.Plotly ? resolve() : document.getElementById("plotly").addEventListener("load", resolve),
);

// Unpacks arrays, and turns the palette's names into the current theme's colours.
function unpack(value, colour, isColour = false) {
  if (typeof value === "string") return isColour && value.startsWith("var(") ? colour(value) : value;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => unpack(item, colour, isColour));
  if (value.packed) {
    const text = atob(value.bytes);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return value.packed === "f4" ? new Float32Array(bytes.buffer) : bytes;
  }
  const holdsColour = (key) => /color/.test(key === "values" ? value.path : key);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, unpack(item, colour, holdsColour(key))]),
  );
}

function withValue(object, [key, ...rest], value) {
  return { ...object, [key]: rest.length ? withValue(object?.[key], rest, value) : value };
}

// The focus stays at its place in the list, so that a choice by keyboard can be followed by another.
function fill(part, html) {
  const stops = () => [...part.querySelectorAll("button, summary, [tabindex]")];
  const focused = part.querySelector(":focus-visible");
  const place = stops().indexOf(focused);
  part.innerHTML = part.shown = html;
  if (focused) stops().at(Math.min(place, stops().length - 1))?.focus({ preventScroll: true });
}

function square(values) {
  const side = Math.sqrt(values.length);
  return Array.from({ length: side }, (_, row) => values.slice(row * side, (row + 1) * side));
}

// The pixels in which labels stay apart: in a lab's figure, and in a plain chart with no panel.
const [LAB_WIDTH, CHART_WIDTH] = [900, 600];
const LEAST_FIT = 0.7;

class Stage extends Marks {
  constructor(root) {
    super();
    this.root = root;
    // What goes below is outside the component, under the page's row of buttons.
    this.part = (name) => root.querySelector(`.${name}`) ?? document.getElementById(this.belowId);
    this.plot = this.part("plot");
    this.part("back").onclick = () => this.go(this.step - 1);
    this.part("forward").onclick = () => this.go(this.step + 1);
    this.part("play").onclick = () => this.toggle();
    this.part("scrub").oninput = (event) => this.go(Number(event.target.value));
    this.part("copy").onclick = () => this.copyLink();
    this.part("save").onchange = (event) => this.save(event.target);
    this.part("present").onclick = () => this.present(!sessionStorage.presenting);
    this.present(!!sessionStorage.presenting);
    this.onClick = (event) => {
      const choice = event.target.closest("[data-changes]");
      if (choice) this.send(JSON.parse(choice.dataset.changes));
    };
    document.addEventListener("click", this.onClick);
    this.listenToPlot();
    // Pointing at a term shows the frame that belongs to it.
    const point = (event) => {
      const frame = event.target.closest("[data-frame]")?.dataset.frame;
      if (frame === this.preview) return;
      this.preview = frame;
      this.draw();
    };
    for (const type of ["pointerover", "pointerleave", "focusin"]) root.addEventListener(type, point);
    this.onKey = (event) => this.key(event);
    document.addEventListener("keydown", this.onKey);
    this.resizer = new ResizeObserver(() => this.scene && this.resize());
    this.resizer.observe(this.part("picture"));
  }

  close() {
    this.closed = true;
    if (document.querySelectorAll(".stage").length === +this.root.isConnected) this.enlarge(false);
    this.pause();
    this.resizer.disconnect();
    document.removeEventListener("keydown", this.onKey);
    document.removeEventListener("click", this.onClick);
    this.part("below")?.replaceChildren();
    // Plotly fails if it is purged while it is still drawing.
    this.drawing?.then(() => stages.has(this.root) || window.Plotly.purge(this.plot));
  }

  async update(data, setTriggerValue) {
    this.send = (changes) => setTriggerValue("changes", { ...changes, at: this.step });
    this.askForScript = () => setTriggerValue("script", true);
    this.part("save").options[4].hidden = !data.has_script;
    await plotlyLoaded;
    if (this.closed) return;
    // An empty element: on one with children, each colour would restyle them all.
    const [colours, swatch] = [{}, this.part("swatch")];
    const colour = (name) => {
      if (!colours[name]) {
        swatch.style.color = name;
        colours[name] = getComputedStyle(swatch).color;
      }
      return colours[name];
    };
    this.scene = unpack(data.scene, colour);
    this.scene.figure.layout.font.family = getComputedStyle(this.root).fontFamily;
    [this.sharing, this.belowId, this.preview] = [data.sharing, data.below_id, undefined];
    this.origin = data.origin || location.origin;
    this.last = Math.max(this.scene.labels.length - 1, 0);
    this.opening = this.scene.opening ?? this.last;
    this.part("gutter").innerHTML = this.scene.gutter;
    this.part("scrub").max = this.last;
    this.plot.setAttribute("aria-label", this.scene.description);
    this.root.classList.toggle("stale", data.stale);
    this.root.classList.toggle("still", this.last === 0);
    this.root.style.setProperty("--height", `${data.height}px`);
    this.shrink();
    if (data.cue !== this.cue) {
      this.pause();
      [this.cue, this.wanted] = [data.cue, data.step];
    }
    // A run that is still growing may not have the wanted step yet, so it is asked for each time.
    this.show(this.wanted === null ? this.step : this.wanted < 0 ? this.opening : this.wanted);
    if (!this.frame && this.wanted <= this.last) this.writeAddress();
  }

  // A narrow stage shows the same picture smaller. A lattice scrolls instead, under its row labels.
  shrink() {
    const exempt = this.scene.gutter || sessionStorage.presenting;
    const share = this.part("picture").clientWidth / (this.scene.panel.length ? LAB_WIDTH : CHART_WIDTH);
    this.fit = exempt ? 1 : Math.min(Math.max(share, LEAST_FIT), 1);
    this.part("scroller").style.zoom = this.fit;
  }

  resize() {
    this.shrink();
    if (this.width !== this.room()) this.show(this.step);
  }

  room() {
    return Math.max(this.part("scroller").clientWidth, this.scene.min_width);
  }

  draw() {
    const { figure, tracks } = this.scene;
    const frame = this.preview ?? this.step;
    const data = figure.data.map((trace) => ({ ...trace }));
    for (const { trace, path, values, starts, stops } of tracks) {
      const slice = values.slice(starts[frame], stops[frame]);
      data[trace] = withValue(data[trace], path.split("."), path === "z" ? square(slice) : slice);
    }
    const moving = new Set(this.scene.painted ? tracks.map((track) => track.trace) : []);
    this.plot.hidden = !figure.layout.height;
    if (this.plot.hidden) return;
    if (!moving.size || this.plotted !== figure || this.width !== this.room()) {
      [this.plotted, this.width] = [figure, this.room()];
      const still = data.map((trace, i) => (moving.has(i) ? { ...trace, x: [], y: [] } : trace));
      const layout = { ...structuredClone(figure.layout), width: this.width };
      const options = { displayModeBar: false, doubleClick: false };
      this.drawing = window.Plotly.react(this.plot, still, layout, options);
    }
    this.plot.shown = data;
    const clickable = data.some((trace) => trace.meta?.sets);
    this.plot.role = clickable ? "application" : "img"; // so that a screen reader passes the arrows on
    if (clickable) this.plot.tabIndex = 0;
    else this.plot.removeAttribute("tabindex");
    this.part("moving").hidden = !moving.size;
    if (moving.size) paint(this.part("moving"), this.plot, data.filter((_, i) => moving.has(i)));
  }

  show(step) {
    this.step = Math.min(Math.max(step, 0), this.last);
    this.draw();
    const current = (list) => list.findLast((item, step) => item !== null && step <= this.step) ?? "";
    for (const name of ["panel", "below", "tables"]) {
      const [part, html] = [this.part(name), current(this.scene[name])];
      if (part && (part.shown !== html || !part.firstChild)) fill(part, html);
    }
    const place = this.scene.in_sight[this.step];
    if (place !== undefined && this.part("scroller").clientWidth < this.width) {
      this.part("scroller").scrollLeft = place * this.width - this.part("scroller").clientWidth / 2;
    }
    const [, svg, png, csv] = this.part("save").options;
    svg.disabled = png.disabled = this.plot.hidden && !this.root.querySelector(".tables svg");
    csv.disabled = !this.tables().length;
    this.part("label").textContent = current(this.scene.labels);
    this.part("scrub").value = this.root.dataset.step = this.step;
    if (this.cursor) this.aim(nearest(this.marks(), this.cursor));
  }

  go(step) {
    this.pause();
    this.wanted = step >= this.last && this.opening === this.last ? -1 : null;
    this.show(step);
    this.writeAddress();
  }

  toggle() {
    if (this.frame) return this.go(this.step);
    this.wanted = null;
    if (this.step === this.last) this.show(0);
    this.part("play").setAttribute("aria-label", "Pause");
    let shownAt = performance.now();
    const tick = (now) => {
      const interval = this.scene.step_ms / Number(this.part("speed").value);
      const steps = Math.floor((now - shownAt) / interval);
      if (steps > 0) {
        shownAt += steps * interval;
        this.show(this.step + steps);
      }
      if (this.step === this.last) this.go(this.last);
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.part("play").setAttribute("aria-label", "Play");
  }

  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (this.cursor && this.steer(event.key)) return event.preventDefault();
    const action = { ArrowLeft: "back", ArrowRight: "forward", " ": "play" }[event.key];
    const ownsKey = event.target.closest(
      action === "play"
        ? "input:not(.scrub), textarea, select, button, summary, a"
        : "input, textarea, select, [role=slider], [role=radiogroup], [role=listbox], canvas",
    );
    if (!action || ownsKey || !this.last) return;
    event.preventDefault();
    this.part(action).click();
  }

  present(on) {
    sessionStorage.presenting = on ? "yes" : "";
    this.part("present").setAttribute("aria-pressed", on);
    this.part("present").textContent = on ? "Leave" : "Present";
    this.enlarge(on);
  }

  // As large as lets the heading, the controls and the stage fit the window.
  enlarge(on) {
    const page = document.documentElement;
    page.classList.toggle("presenting", on);
    page.style.setProperty("--enlarged", Math.max(Math.min(innerWidth / 1170, innerHeight / 650), 1));
  }

  tables() {
    return [this.root, this.part("below")].flatMap((part) => [...(part?.querySelectorAll("table") ?? [])]);
  }

  async save(menu) {
    const [form, layout] = [menu.value, structuredClone(this.scene.figure.layout)];
    menu.value = "";
    if (form === "py") return this.askForScript();
    if (form === "csv") return download(asCsv(this.tables()), form);
    const svg = await pictureOf(this.root, layout);
    download(form === "png" ? await asPng(svg) : svg, form);
  }

  link() {
    const address = new URL(location.href);
    if (this.step === this.opening) address.searchParams.delete("step");
    else address.searchParams.set("step", this.step);
    return address.href;
  }

  // Browsers refuse a flood of history changes, so a scrub writes only where it ends.
  writeAddress() {
    clearTimeout(this.writing);
    const write = () => this.closed || history.replaceState(history.state, "", this.link());
    this.writing = setTimeout(write, 100);
  }

  async copyLink() {
    const message = this.part("copied");
    const link = this.link().replace(location.origin, this.origin);
    try {
      await navigator.clipboard.writeText(link);
      message.textContent = `Link copied. It opens this picture at this step. ${this.sharing}`;
    } catch {
      // Browsers offer the clipboard only on localhost and HTTPS.
      message.textContent = `Copy this link: ${link} ${this.sharing}`;
    }
    message.hidden = false;
    setTimeout(() => (message.hidden = true), 6000);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".stage");
  if (!stages.has(root)) stages.set(root, new Stage(root));
  const stage = stages.get(root);
  stage.update(data, setTriggerValue);
  return () => {
    stage.close();
    stages.delete(root);
  };
}
