// The part of the stage that chooses a plot's marks, by mouse, finger or keyboard.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HOW = "Arrows move, Enter chooses, Esc leaves";
const FINGER_REACH = 22; // pixels

// The mark nearest to a place. With a direction, only marks that way count, and straight ahead is best.
function nearest(marks, { left, top }, [across, down] = [0, 0]) {
  const distances = marks.map((mark) => {
    const [x, y] = [mark.left - left, mark.top - top];
    if ((across || down) && x * across + y * down < 1) return Infinity;
    return Math.hypot(x, y) + 2 * Math.abs(x * down - y * across);
  });
  const distance = Math.min(...distances);
  return distance < Infinity ? { ...marks[distances.indexOf(distance)], distance } : null;
}

class Marks {
  listenToPlot() {
    this.ring = Object.assign(document.createElement("div"), { className: "cursor", hidden: true });
    this.plot.after(this.ring);
    this.part("tip").role = "status";
    this.plot.onfocus = () => this.plot.matches(":focus-visible") && this.aim(this.marks()[0], HOW);
    this.plot.onblur = () => this.aim(null);
    // A finger scrolls the page, unless it lands on a mark that is made to be dragged.
    const hold = (event) => this.markAt(event.touches[0])?.drags && event.preventDefault();
    this.plot.addEventListener("touchstart", hold, { passive: false });
    this.plot.onpointerdown = (event) => {
      this.aim(null);
      this.plot.setPointerCapture(event.pointerId);
      [this.pressed, this.from] = [this.markAt(event)?.change, { x: event.clientX, y: event.clientY }];
    };
    this.plot.onpointermove = this.plot.onpointerleave = (event) => this.pointAt(event);
    // Dragging one mark onto another chooses both.
    this.plot.onpointerup = (event) => {
      const dragged = Math.hypot(event.clientX - this.from?.x, event.clientY - this.from?.y) > 12;
      const released = this.markAt(event, dragged ? this.pressed : {})?.change;
      if (released && this.from) this.send({ ...this.pressed, ...released });
      this.from = null;
    };
  }

  // Whether the key is one of those that move the keyboard's cursor, or use it.
  steer(key) {
    const [marks, turn] = [this.marks(), { PageDown: 1, PageUp: -1 }[key]];
    if (key in DIRECTIONS) this.aim(nearest(marks, this.cursor, DIRECTIONS[key]) ?? this.cursor);
    else if (turn) this.aim(marks.at((this.cursor.index + turn) % marks.length));
    else if (key === "Enter") this.send(this.cursor.change);
    else if (key === "Escape") this.aim(null);
    else return false;
    return true;
  }

  aim(mark, hint = "") {
    this.cursor = mark;
    this.ring.hidden = this.part("tip").hidden = !mark;
    if (!mark) return;
    Object.assign(this.ring.style, { left: `${mark.left}px`, top: `${mark.top}px` });
    this.ring.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { right, top } = this.ring.getBoundingClientRect();
    this.showTip([mark.name, hint].filter(Boolean).join(" · "), right, top);
  }

  // Plotly cannot give hover labels to what is painted over it.
  pointAt(event) {
    const mark = event.type === "pointermove" ? this.markAt(event) : null;
    this.plot.classList.toggle("pointing", !!mark);
    if (!this.cursor) this.showTip(this.scene?.painted && mark?.hover, event.clientX, event.clientY);
  }

  showTip(text, clientX, clientY) {
    const [tip, box] = [this.part("tip"), this.root.getBoundingClientRect()];
    const zoom = box.width / this.root.offsetWidth;
    tip.hidden = !text;
    tip.textContent = decoded((text || "").replace(/<[^>]*>/g, "")); // users' text has no bare <
    const left = Math.min((clientX - box.left) / zoom + 12, this.root.offsetWidth - tip.offsetWidth);
    tip.style.translate = `${left}px ${(clientY - box.top) / zoom - 34}px`;
  }

  // What can be clicked in a trace: each mark's place, and the change of settings that it stands for.
  marksOf(trace) {
    const { meta, x, y, customdata, hovertext, text } = trace;
    if (!meta?.sets) return [];
    const to = pixelsOf(this.plot, trace);
    return Array.from(x, (_, i) => ({
      ...meta,
      left: to.x(x[i]),
      top: to.y(y[i]),
      change: { [meta.sets]: customdata[i] },
      hover: hovertext?.[i],
      name: hovertext?.[i] ?? text?.[i],
    }));
  }

  marks() {
    const traces = this.plot.hidden ? [] : this.plot.shown;
    return traces.flatMap((trace) => this.marksOf(trace)).map((mark, index) => ({ ...mark, index }));
  }

  // Of the marks under the pointer, the nearest of those that set what the topmost one does.
  markAt({ clientX, clientY, pointerType }, except = {}) {
    const box = this.part("picture").getBoundingClientRect();
    const zoom = (this.fit * box.width) / this.part("picture").offsetWidth;
    const place = { left: (clientX - box.left) / zoom + this.part("scroller").scrollLeft, top: (clientY - box.top) / zoom };
    const least = pointerType === "mouse" ? 0 : FINGER_REACH;
    const inReach = (this.plot.shown ?? [])
      .map((trace) => nearest(this.marksOf(trace), place))
      .filter((mark) => mark && mark.distance < Math.max(mark.reach, least) && !(mark.sets in except));
    return nearest(inReach.filter((mark) => mark.sets === inReach.at(-1).sets).toReversed(), place);
  }
}
