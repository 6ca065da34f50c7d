"use strict";

/** Pans and zooms an SVG by mouse, finger and key. Boxes are [left, top, width, height]. */
class View {
  static CLOSEST = 0.2; // drawing units to a pixel
  static CLOSEST_FIT = 0.75;
  static TAP_SLACK = 6; // pixels that a finger may slip in a tap
  static SWIPE_PAUSE = 250; // milliseconds

  constructor(svg, extent, { onChange, onTap }) {
    Object.assign(this, { svg, extent, onChange, onTap, x: 0, y: 0, scale: 1 });
    this.pointers = new Map();
    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    svg.addEventListener("pointerup", (event) => this.release(event));
    svg.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    addEventListener("resize", () => this.draw());
  }

  get window() {
    return this.svg.getBoundingClientRect();
  }

  scaleFor([, , width, height], margin = 0) {
    return Math.max(width / (this.window.width - 2 * margin), height / (this.window.height - 2 * margin));
  }

  /** The margin is in pixels. */
  fit(box, margin = 0) {
    const [left, top, width, height] = box;
    this.centre(left + width / 2, top + height / 2, Math.max(this.scaleFor(box, margin), View.CLOSEST_FIT));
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
    this.box = [this.x - width / 2, this.y - height / 2, width, height];
    this.svg.setAttribute("viewBox", this.box.join(" "));
    this.onChange(this.box, this.scale);
  }

  /** The point of the drawing that lies under a point of the screen. */
  under({ clientX, clientY }) {
    const { left, top, width, height } = this.window;
    return {
      x: this.x + (clientX - left - width / 2) * this.scale,
      y: this.y + (clientY - top - height / 2) * this.scale,
    };
  }

  /** Where a point of the drawing is, in pixels from the top left of the map. */
  onScreen({ x, y }) {
    return { x: (x - this.box[0]) / this.scale, y: (y - this.box[1]) / this.scale };
  }

  allowed(scale) {
    const furthest = Math.max(this.scaleFor(this.extent) * 1.2, 1);
    return Math.min(Math.max(scale, View.CLOSEST), furthest);
  }

  zoom(factor, { x, y } = this) {
    const scale = this.allowed(this.scale / factor);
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
    this.grip = null;
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    if (this.pointers.size > 1 && !this.grip) {
      const { midway, apart } = this.fingers();
      this.grip = { point: this.under(midway), span: apart * this.scale };
    }
    this.pointers.set(event.pointerId, event);
    this.slip += Math.hypot(before.clientX - event.clientX, before.clientY - event.clientY);
    if (this.pointers.size > 1) this.pinch();
    else this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
  }

  fingers() {
    const [a, b] = this.pointers.values();
    return {
      midway: { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 },
      apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
  }

  /** What was midway between two fingers stays there, so they pan as well as zoom. */
  pinch() {
    const { midway, apart } = this.fingers();
    this.scale = this.allowed(this.grip.span / apart);
    const now = this.under(midway);
    this.centre(this.x + this.grip.point.x - now.x, this.y + this.grip.point.y - now.y);
  }

  release(event) {
    this.grip = null;
    if (this.pointers.delete(event.pointerId) && this.slip < View.TAP_SLACK) {
      this.onTap(this.under(event), event.timeStamp);
    }
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // Only two fingers on a touchpad scroll sideways. They pan until they come to rest.
    if (!event.ctrlKey && (event.deltaX || event.timeStamp - this.lastSwipe < View.SWIPE_PAUSE)) {
      this.lastSwipe = event.timeStamp;
      return this.pan(event.deltaX, pixels);
    }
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
      "=": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}
