
/** Places a route's labels over the map, at a size that can be read at any zoom. All in pixels. */
class Labels {
  static GAPS = [2, 9, 18, 30, 46, 66, 92, 130, 180]; // between a label and its space
  static NEAR = 46; // the widest gap in a view of the whole plan
  static WAYS = [0, 8, 4, 12, 2, 14, 6, 10, 1, 3, 5, 7, 9, 11, 13, 15].map((n) => (n * Math.PI) / 8);
  static MARGIN = 2;
  static COST_OF_ROUTE = 9; // for each point of it that is covered, against 1 for each pixel of gap
  static COST_OF_SPACE = 80;
  static COST_OF_LEADER = 25;

  constructor(layer, leaders, view, places) {
    Object.assign(this, { layer, leaders, view, places, labels: [], route: [] });
  }

  /** Takes the labels and the lines of one turn or, for turn 0, of the whole plan. */
  show(turn, lines) {
    const all = [...this.layer.children];
    for (const element of all) element.hidden = !element.dataset.turns.split(" ").includes(`${turn}`);
    this.labels = all
      .filter((element) => !element.hidden)
      .map((element) => ({ element, place: this.places.get(element.dataset.at) }))
      .map((label) => ({ ...label, passing: label.element.matches(".passing") }))
      .sort((a, b) => a.passing - b.passing);
    this.route = lines.flatMap((line) => {
      const count = Math.ceil(line.getTotalLength() / 14);
      return Array.from({ length: count }, (_, n) => line.getPointAtLength(14 * n));
    });
    this.whole = !turn;
    this.laidOutFor = null;
  }

  /** Panning only moves them. Returns whether they were laid out afresh. */
  draw() {
    const key = `${this.view.scale} ${this.view.window.width} ${this.view.window.height}`;
    const afresh = key !== this.laidOutFor;
    if (afresh) this.layOut();
    this.laidOutFor = key;
    const leaders = this.placed().map(({ element, place, box }) => {
      const at = this.view.onScreen(place);
      element.style.transform = `translate(${at.x + box.left}px, ${at.y + box.top}px)`;
      const end = Labels.nearest(box, { x: 0, y: 0 });
      const share = Math.min(1, place.reach / this.view.scale / (Math.hypot(end.x, end.y) || 1));
      return `M${at.x + end.x * share} ${at.y + end.y * share}L${at.x + end.x} ${at.y + end.y}`;
    });
    this.leaders.innerHTML = `<path d="${leaders.join("")}"/>`;
    return afresh;
  }

  placed() {
    return this.labels.filter((label) => label.box);
  }

  /** Whether a label lies on a part of the drawing, [left, top, width, height]. */
  covers([x, y, width, height]) {
    const { scale } = this.view;
    return this.placed().some(({ place, box }) => {
      const [left, top] = [(x - place.x) / scale, (y - place.y) / scale];
      return Labels.meet(box, { left, top, width: width / scale, height: height / scale });
    });
  }

  /** A crowded label keeps only its badge, since the list has its words. */
  layOut() {
    for (const brief of [false, true]) {
      for (const { element } of this.labels) {
        element.hidden = false;
        element.classList.toggle("brief", brief);
      }
      for (const label of this.labels) {
        const { width, height } = label.element.getBoundingClientRect();
        label[brief ? "briefSize" : "size"] = { width, height };
      }
    }
    const { width, height } = this.view.window;
    const screen = { left: 0, top: 0, width, height };
    const spaces = this.labels.map(({ place }) => this.view.onScreen(place));
    const scene = { screen, spaces, route: this.route.map((p) => this.view.onScreen(p)), leaders: [], taken: [] };
    for (const label of this.labels) {
      const badged = label.element.firstChild.localName === "b";
      const at = this.view.onScreen(label.place);
      const reach = label.place.reach / this.view.scale;
      const mayShorten = label.passing || (this.whole && label.element.matches(".stop"));
      let box = this.best(scene, at, reach, label.size, mayShorten ? Labels.NEAR : Infinity);
      const brief = !box && badged;
      // In a view of the whole plan, a passing label with no room near its space is left out.
      if (brief) box = this.best(scene, at, reach, label.briefSize, this.whole && label.passing ? 20 : Infinity);
      label.element.classList.toggle("brief", brief);
      label.element.hidden = !box;
      label.box = box && { ...box, left: box.left - at.x, top: box.top - at.y };
      if (box) {
        scene.taken.push(box);
        scene.leaders.push(...Labels.between(at, Labels.nearest(box, at)));
      }
    }
  }

  /** The cheapest free box of this size round a point, if any costs less than the limit. */
  best({ screen, spaces, route, leaders, taken }, at, reach, { width, height }, limit) {
    const inView = Labels.holds(screen, at);
    let best = null;
    for (const gap of Labels.GAPS) {
      for (const way of gap < limit ? Labels.WAYS : []) {
        const [across, down] = [Math.cos(way), Math.sin(way)];
        const lean = (part) => Math.min(Math.max(part * 0.75 - 0.5, -1), 0);
        let left = at.x + across * (reach + gap) + lean(across) * width;
        let top = at.y + down * (reach + gap) + lean(down) * height;
        if (inView) {
          left = Math.max(Math.min(left, screen.width - width - Labels.MARGIN), Labels.MARGIN);
          top = Math.max(Math.min(top, screen.height - height - Labels.MARGIN), Labels.MARGIN);
        }
        const box = { left, top, width, height };
        if (taken.some((other) => Labels.meet(box, other, Labels.MARGIN))) continue;
        const covered = (points) => points.reduce((sum, point) => sum + Labels.holds(box, point), 0);
        const leader = Labels.between(at, Labels.nearest(box, at));
        const hidden = leader.filter((point) => taken.some((other) => Labels.holds(other, point)));
        const cost =
          gap +
          Labels.COST_OF_SPACE * covered(spaces) +
          Labels.COST_OF_ROUTE * covered(route) +
          Labels.COST_OF_LEADER * (covered(leaders) + hidden.length);
        if (cost < limit) [best, limit] = [box, cost];
      }
    }
    return best;
  }

  static between(from, to) {
    const count = Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / 10);
    const point = (share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    return Array.from({ length: count }, (_, n) => point((n + 0.5) / count));
  }

  static nearest({ left, top, width, height }, { x, y }) {
    return { x: Math.min(Math.max(x, left), left + width), y: Math.min(Math.max(y, top), top + height) };
  }

  static holds({ left, top, width, height }, { x, y }) {
    return x >= left && x <= left + width && y >= top && y <= top + height;
  }

  static meet(a, b, margin = 0) {
    const across = a.left < b.left + b.width + margin && b.left < a.left + a.width + margin;
    return across && a.top < b.top + b.height + margin && b.top < a.top + a.height + margin;
  }
}
