
const MOST_MATCHES = 8;
const TAP_REACH = 22; // pixels
const LEAST_RULER_STEP = 24; // pixels

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const routes = new Map(Object.entries(data.routes));
for (const place of data.places) place.keys = [...place.names, place.square].map(fold);
let shown = data; // whatever has the frame to fit and the scale of its labels

const view = new View(byId("board"), data.extent, {
  onChange([left, top, width, height], scale) {
    drawRuler("columns", "left", left, width, scale);
    drawRuler("rows", "top", top, height, scale);
    byId("under").classList.toggle("far", scale > 1.5 * shown.scale);
    byId("over").style.setProperty("--shrink", Math.min(1, (1.15 * scale) / shown.scale));
  },
  onTap({ x, y }) {
    const distance = (place) => Math.hypot(place.x - x, place.y - y);
    const near = data.places.filter((p) => distance(p) < Math.max(16, TAP_REACH * view.scale));
    // From far off, a finger covers several spaces, and means the one that has a route.
    const rank = (place) => distance(place) - (routes.has(place.id) ? 12 * view.scale : 0);
    choose(near.sort((a, b) => rank(a) - rank(b))[0]);
  },
});

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

function drawRuler(id, side, start, length, scale) {
  const every = Math.ceil((LEAST_RULER_STEP * scale) / data.atlas.side);
  const marks = Object.entries(data.atlas[id])
    .filter(([, at], index) => index % every === 0 && at > start && at < start + length)
    .map(([name, at]) => {
      const mark = element("span", name);
      mark.style[side] = `${(at - start) / scale}px`;
      return mark;
    });
  byId(id).replaceChildren(...marks);
}

/** Rings a place and tells of it. On a page of many routes, shows the one that leads there. */
function choose(place) {
  const ring = { cx: place?.x ?? 0, cy: place?.y ?? 0, r: place ? 24 : 0 };
  for (const [name, value] of Object.entries(ring)) byId("found").setAttribute(name, value);
  const lines = place ? [place.title, place.note, place.facts] : [];
  byId("about").textContent = lines.filter(Boolean).join("\n");
  if (routes.size) showRoute(routes.get(place?.id));
  if (place) byId("about").scrollIntoView({ block: "nearest" });
}

function showRoute(route) {
  for (const id of ["under", "over", "turns"]) {
    byId(id).innerHTML = (route?.[id] ?? []).map((piece) => data.pieces[piece]).join("");
  }
  for (const name of byId("names").children) {
    name.classList.toggle("hidden", Boolean(route?.hidden.includes(name.dataset.name)));
  }
  document.querySelector(".zone-names").classList.toggle("hidden", Boolean(route));
  shown = route ?? data;
  if (route) view.fit(route.frame);
}

/** Picks out one turn, or with no button all of them. */
function showTurn(button) {
  for (const other of byId("turns").querySelectorAll("button")) {
    other.setAttribute("aria-pressed", other === button);
  }
  for (const part of document.querySelectorAll("[data-turn]")) {
    part.classList.toggle("aside", Boolean(button) && part.dataset.turn !== button.value);
  }
  view.fit(button ? button.dataset.frame.split(" ").map(Number) : shown.frame);
}

function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\p{M}'\u2019]/gu, "").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/** Whole names first, then names that start so, then those with every word somewhere. */
function matches(text) {
  const typed = fold(text);
  const tests = [
    (name) => name === typed,
    (name) => name.startsWith(typed),
    (name) => typed.split(" ").every((word) => name.includes(word)),
  ];
  const found = tests.flatMap((test) => data.places.filter((place) => place.keys.some(test)));
  return typed ? [...new Set(found)].slice(0, MOST_MATCHES) : [];
}

function listMatches() {
  const text = byId("search").value;
  const items = matches(text).map((place) => {
    const button = element("button", [place.title, place.note].filter(Boolean).join(": "));
    button.addEventListener("click", () => {
      byId("matches").replaceChildren();
      byId("search").blur();
      view.centre(place.x, place.y, Math.min(view.scale, 0.8));
      choose(place);
    });
    const item = element("li", "");
    item.append(button);
    return item;
  });
  if (text.trim() && !items.length) items.push(element("li", "No place has that name."));
  byId("matches").replaceChildren(...items);
}

byId("search").addEventListener("input", listMatches);
byId("search").addEventListener("keydown", (event) => {
  if (event.key === "Enter") byId("matches").querySelector("button")?.click();
});
byId("turns").addEventListener("click", (event) => {
  const button = event.target.closest("button:enabled");
  if (button) showTurn(button.getAttribute("aria-pressed") === "true" ? null : button);
});
byId("zoom-in").addEventListener("click", () => view.zoom(1.5));
byId("zoom-out").addEventListener("click", () => view.zoom(1 / 1.5));
byId("fit").addEventListener("click", () => showTurn(null));
view.fit(data.frame);
