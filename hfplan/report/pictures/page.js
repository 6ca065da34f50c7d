
const MOST_MATCHES = 8; // until more are asked for
const TAP_REACH = 22; // pixels
const LEAST_RULER_STEP = 24; // pixels
const ROOM_FOR_LABELS = 34; // pixels round a chosen turn
const SMALLEST_SHADE = 3.5; // the scale beyond which a shaded site stops shrinking
const DOUBLE_CLICK = 500; // milliseconds

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const places = new Map(data.places.map((place) => [place.id, place]));
const routes = new Map(Object.entries(data.routes));
const search = new Search(data);
const view = new View(byId("board"), data.extent, { onChange: redraw, onTap: tap });
const labels = new Labels(byId("labels"), byId("leaders"), view, places);
let route; // the one that is shown, if any
let turn = 0; // the one that is chosen, or 0 for all
let lastJump = -Infinity; // when a tap last moved the map

function element(name, text, properties = {}) {
  return Object.assign(document.createElement(name), { textContent: text }, properties);
}

function turnButtons() {
  return [...byId("plan").querySelectorAll("button")];
}

function redraw([left, top, width, height], scale) {
  drawRuler("columns", "left", left, width, scale);
  drawRuler("rows", "top", top, height, scale);
  byId("under").classList.toggle("thin", turn > 0 || scale > 1.5 * route?.scale);
  if (!labels.draw()) return;
  byId("spaces").style.setProperty("--grow", Math.min(Math.max(scale / SMALLEST_SHADE, 1), 3));
  const spelt = labels.placed().filter(({ element }) => !element.matches(".brief, .work"));
  for (const name of byId("names").children) {
    const id = name.dataset.name;
    name.classList.toggle("hidden", spelt.some(({ place }) => place.id === id) || labels.covers(data.names[id]));
  }
}

function drawRuler(id, side, start, length, scale) {
  const every = Math.ceil((LEAST_RULER_STEP * scale) / data.grid.side);
  const marks = Object.entries(data.grid[id])
    .filter(([, at], index) => index % every === 0 && at > start && at < start + length)
    .map(([name, at]) => {
      const mark = element("span", name);
      mark.style[side] = `${(100 * (at - start)) / length}%`;
      return mark;
    });
  byId(id).replaceChildren(...marks);
}

// What is chosen lives in the address, so that Back and a reload keep it.

function chosen() {
  const keys = new URLSearchParams(location.hash.slice(1));
  return { to: routes.has(keys.get("to")) ? keys.get("to") : "", turn: Number(keys.get("turn")) };
}

/** Only the step from the whole board to a route is one that Back undoes. */
function choose(choice) {
  const address = `#${new URLSearchParams(Object.entries(choice).filter(([, value]) => value))}`;
  if (choice.to && !chosen().to) history.pushState({ fromBoard: true }, "", address);
  else history.replaceState(choice.to ? history.state : null, "", address);
  show(chosen());
}

function chooseTurn(number) {
  choose({ to: chosen().to, turn: number });
}

function wholeBoard() {
  if (history.state?.fromBoard) history.back();
  else choose({});
}

function show(choice) {
  const wanted = data.route ?? routes.get(choice.to) ?? null;
  if (wanted !== route) showRoute(wanted, places.get(choice.to));
  showTurn(choice.turn);
  tell(null);
}

function showRoute(wanted, end) {
  route = wanted;
  for (const id of ["under", "over", "labels", "plan"]) {
    byId(id).innerHTML = (route?.parts[id] ?? []).map((piece) => data.pieces[piece]).join("");
  }
  document.querySelector(".zone-names").classList.toggle("hidden", Boolean(route));
  byId("whole-board").hidden = !end;
  byId("choices").hidden = Boolean(route) || !routes.size;
  byId("earlier").hidden = byId("later").hidden = !route;
  if (end) scrollListTo(byId("plan"));
  else document.querySelector("aside").scrollTop = 0;
}

function showTurn(number) {
  const button = turnButtons().find((each) => Number(each.value) === number);
  turn = button ? number : 0;
  for (const other of turnButtons()) other.setAttribute("aria-pressed", other === button);
  for (const part of document.querySelectorAll("[data-turn]")) {
    part.classList.toggle("faded", turn > 0 && Number(part.dataset.turn) !== turn);
  }
  labels.show(turn, [...byId("under").querySelectorAll("g:not(.faded) > .flown")]);
  if (button) {
    view.fit(button.dataset.frame.split(" ").map(Number), ROOM_FOR_LABELS);
    scrollListTo(button);
  } else view.fit((route ?? data).frame);
}

function scrollListTo(part) {
  const list = document.querySelector("aside");
  list.scrollTop += part.getBoundingClientRect().top - list.getBoundingClientRect().top - 4;
}

function stepTurn(by) {
  const numbers = [0, ...turnButtons().map((button) => Number(button.value))];
  chooseTurn(numbers.at((numbers.indexOf(turn) + by) % numbers.length));
}

/** Rings a place and tells of it, without moving the list. */
function tell(place) {
  const ring = { cx: place?.x ?? 0, cy: place?.y ?? 0, r: place ? 24 : 0 };
  for (const [name, value] of Object.entries(ring)) byId("found").setAttribute(name, value);
  const lines = place ? [place.title, place.note, place.facts] : [];
  byId("about").textContent = lines.filter(Boolean).join("\n");
}

function tap({ x, y }, time) {
  if (time - lastJump < DOUBLE_CLICK) return; // another place is under the pointer by now
  const distance = (place) => Math.hypot(place.x - x, place.y - y);
  const near = data.places.filter((place) => distance(place) < Math.max(16, TAP_REACH * view.scale));
  // From far off, a finger covers several spaces. It means one on the route, or one that has a route.
  const onRoute = (place) => route?.spaces.includes(place.id);
  const rank = (place) => distance(place) - (onRoute(place) || routes.has(place.id) ? 12 * view.scale : 0);
  const [place] = near.sort((a, b) => rank(a) - rank(b));
  if (routes.has(place?.id) && !onRoute(place)) {
    choose({ to: place.id });
    lastJump = performance.now();
  } else tell(place);
}

function goTo(place) {
  byId("matches").replaceChildren();
  byId("search").blur();
  if (routes.size) choose({ to: routes.has(place.id) ? place.id : "" });
  if (routes.has(place.id)) return;
  view.centre(place.x, place.y, Math.min(view.scale, 0.8));
  tell(place);
}

function listMatches(most) {
  const text = byId("search").value;
  const found = search.matches(text);
  const items = found.slice(0, most).map(placeButton);
  if (found.length > most) {
    items.push(element("button", `Show all ${found.length}`, { id: "more", onclick: () => listMatches(Infinity) }));
  }
  if (text.trim() && !found.length) items.push("No place has that name.");
  fillList(byId("matches"), items);
}

function placeButton(place) {
  return element("button", [place.title, place.note].filter(Boolean).join(": "), { onclick: () => goTo(place) });
}

function fillList(list, items) {
  list.replaceChildren();
  for (const item of items) list.appendChild(element("li", "")).append(item);
}

/** Paper has a map of its own size, which shows the whole plan. */
function layOutForPaper(printing) {
  if (document.body.classList.contains("paper") === printing) return;
  document.body.classList.toggle("paper", printing);
  if (route) showTurn(printing ? 0 : chosen().turn);
  else view.draw();
}

byId("search").addEventListener("input", () => listMatches(MOST_MATCHES));
byId("search").addEventListener("keydown", (event) => {
  if (event.key === "Enter") byId("matches").querySelector("button")?.click();
});
byId("plan").addEventListener("click", (event) => {
  const number = Number(event.target.closest("button")?.value);
  if (number) chooseTurn(number === turn ? 0 : number);
});
byId("whole-board").addEventListener("click", wholeBoard);
byId("earlier").addEventListener("click", () => stepTurn(-1));
byId("later").addEventListener("click", () => stepTurn(1));
byId("fit").addEventListener("click", () => chooseTurn(0));
byId("zoom-out").addEventListener("click", () => view.zoom(1 / 1.5));
byId("zoom-in").addEventListener("click", () => view.zoom(1.5));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") (chosen().to ? wholeBoard : () => chooseTurn(0))();
  else if (event.target !== byId("search")) view.key(event);
});
addEventListener("popstate", () => show(chosen()));
addEventListener("beforeprint", () => layOutForPaper(true));
addEventListener("afterprint", () => layOutForPaper(false));
fillList(byId("choices").lastChild, [...routes.keys()].map((id) => placeButton(places.get(id))));
show(chosen());
