"use strict";

/** Pans and zooms an SVG by mouse, finger and key. Boxes are [left, top, width, height]. */
class View {
  static CLOSEST = 0.2; // drawing units to a pixel
  static TAP_SLACK = 6; // pixels that a finger may slip in a tap

  constructor(svg, extent, { onChange, onTap }) {
    Object.assign(this, { svg, extent, onChange, onTap, x: 0, y: 0, scale: 1 });
    this.pointers = new Map();
    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    svg.addEventListener("pointerup", (event) => this.release(event));
    svg.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.key(event));
    addEventListener("resize", () => this.draw());
  }

  get window() {
    return this.svg.getBoundingClientRect();
  }

  scaleFor([, , width, height]) {
    return Math.max(width / this.window.width, height / this.window.height);
  }

  fit(box) {
    const [left, top, width, height] = box;
    this.centre(left + width / 2, top + height / 2, Math.max(this.scaleFor(box), 0.5));
  }

  centre(x, y, scale = this.scale) {
    const [left, top, width, height] = this.extent;
    this.x = Math.min(Math.max(x, left), left + width);
    this.y = Math.min(Math.max(y, top), top + height);
    this.scale = scale;
    this.draw();
  }

  draw() {
    const [width, height] = [this.window.width * this.scale, this.window.height * this.scale];
    const box = [this.x - width / 2, this.y - height / 2, width, height];
    this.svg.setAttribute("viewBox", box.join(" "));
    this.onChange(box, this.scale);
  }

  /** The point of the drawing that lies under a point of the screen. */
  under({ clientX, clientY }) {
    const { left, top, width, height } = this.window;
    return {
      x: this.x + (clientX - left - width / 2) * this.scale,
      y: this.y + (clientY - top - height / 2) * this.scale,
    };
  }

  zoom(factor, { x, y } = this) {
    const furthest = Math.max(this.scaleFor(this.extent) * 1.2, 1);
    const scale = Math.min(Math.max(this.scale / factor, View.CLOSEST), furthest);
    const share = scale / this.scale;
    this.centre(x + (this.x - x) * share, y + (this.y - y) * share, scale);
  }

  pan(across, down) {
    this.centre(this.x + across * this.scale, this.y + down * this.scale);
  }

  press(event) {
    if (event.button) return;
    this.svg.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    this.slip = this.pointers.size > 1 ? Infinity : 0;
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.slip += apart(before, event);
    if (other) {
      this.zoom((apart(event, other) || 1) / (apart(before, other) || 1), this.under(other));
    } else {
      this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
    }
  }

  release(event) {
    if (this.pointers.delete(event.pointerId) && this.slip < View.TAP_SLACK) {
      this.onTap(this.under(event));
    }
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), this.under(event));
  }

  key(event) {
    const action = {
      ArrowLeft: () => this.pan(-80, 0),
      ArrowRight: () => this.pan(80, 0),
      ArrowUp: () => this.pan(0, -80),
      ArrowDown: () => this.pan(0, 80),
      "+": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}
