const { names, frames, cards, zones, headlines, result, grade } = game;
const COLOURS = ["blue", "red", "green", "amber", "violet", "teal"];
const DASHES = ["none", "8 4", "2 3"]; // So that no seat is known by its colour alone.
const SPEEDS = [0.5, 1, 2, 4, 8];
const FAN = 8; // More hidden cards than this are drawn as a pile.
const LOG_LINES = 22;
const last = frames.length - 1;
const $ = (id) => document.getElementById(id);
let at = 0;
let speed = 1;
let timer = null;

// Strings become text nodes, so nobody's words are ever parsed as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function shape(tag, attributes) {
  const node = document.createElementNS($("graph").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function line(seat, points) {
  const colour = COLOURS[seat % COLOURS.length];
  const dashes = DASHES[(seat + Math.floor(seat / COLOURS.length)) % DASHES.length];
  return shape("polyline", { points, "stroke-dasharray": dashes, color: `var(--${colour})` });
}

function drawCard([title, symbol, caption, colour]) {
  if (!title) return element("div", "card back");
  const parts = [element("b", "", title), element("i", "", symbol), element("small", "", caption)];
  const card = element("div", "card", ...parts);
  card.style.color = `var(--${colour})`;
  return card;
}

function drawZones(frame, seat) {
  const own = frame.zones.map((n) => zones[n]).filter(([, owner]) => owner === seat);
  const drawn = own.map(([name, , held, isRow]) => {
    const pile = held.length > FAN && held.every((n) => !cards[n][0]);
    const shown = pile ? [element("div", "card back pile", held.length)] : held.map((n) => drawCard(cards[n]));
    const row = element("div", "cards", ...shown);
    return element("div", isRow ? "zone row" : "zone", element("h3", "", name), row);
  });
  return element("div", "zones", ...drawn);
}

function drawSeat(frame, seat) {
  const legend = shape("svg", { viewBox: "0 0 26 8" });
  legend.append(line(seat, "0,4 26,4"));
  const doubt = grade === "proved" ? "" : `${grade} `;
  const place = result && at === last ? `${doubt}place ${result.places[seat]} · ` : "";
  const note = frame.deciding === seat ? "to move · " : place;
  const score = element("span", "score", element("span", "dim", note), frame.scores[seat]);
  const title = element("h2", "", legend, `${seat + 1}`, element("bdi", "", names[seat]), score);
  return element("section", frame.deciding === seat ? "deciding" : "", title, drawZones(frame, seat));
}

function drawLog() {
  const lines = [];
  for (let n = at; n >= 0 && lines.length < LOG_LINES; n--) {
    const style = n === at ? "latest " : "";
    lines.unshift(...frames[n].log.map(([tone, text]) => element("li", style + tone, text)));
  }
  $("log").replaceChildren(...lines.slice(-LOG_LINES));
}

function drawGraph() {
  const top = frames.reduce((most, frame) => Math.max(most, ...frame.scores), 1);
  const bottom = frames.reduce((least, frame) => Math.min(least, ...frame.scores), 0);
  $("scale").append(`, ${bottom} to ${top}`);
  const y = (score) => 97 - (94 * (score - bottom)) / (top - bottom);
  const points = (seat) => frames.map((frame, n) => `${(1000 * n) / (last || 1)},${y(frame.scores[seat])}`);
  $("graph").append(...names.map((_, seat) => line(seat, points(seat).join(" "))));
  $("graph").append(shape("line", { id: "cursor", y1: 0, y2: 100, color: "var(--accent)" }));
}

function show(moment) {
  at = Math.max(0, Math.min(last, moment));
  if (at === last) play(false);
  const frame = frames[at];
  const middle = drawZones(frame, null);
  const seats = names.map((_, seat) => drawSeat(frame, seat));
  $("table").replaceChildren(...(middle.children.length ? [element("section", "", middle)] : []), ...seats);
  $("headline").textContent = headlines[frame.headline];
  $("timeline").value = at;
  $("cursor").setAttribute("transform", `translate(${(1000 * at) / (last || 1)})`);
  drawLog();
}

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => show(at + 1), 900 / SPEEDS[speed]) : null;
  $("play").textContent = on ? "Pause" : "Play";
  $("speed").textContent = `${SPEEDS[speed]}×`;
}

function jump(direction, fits) {
  let n = at + direction;
  while (n > 0 && n < last && !fits(frames[n], frames[n - 1])) n += direction;
  show(n);
}

function changeSpeed(step) {
  speed = (speed + step + SPEEDS.length) % SPEEDS.length;
  play(timer !== null);
}

const startsRound = (frame, before) => frame.round !== before.round;
const KEYS = {
  ArrowLeft: () => show(at - 1),
  ArrowRight: () => show(at + 1),
  ArrowUp: () => jump(-1, startsRound),
  ArrowDown: () => jump(1, startsRound),
  f: () => jump(1, (frame) => frame.fight),
  F: () => jump(-1, (frame) => frame.fight),
  e: () => jump(1, (frame) => frame.out),
  E: () => jump(-1, (frame) => frame.out),
  Home: () => show(0),
  End: () => show(last),
  " ": () => play(timer === null),
  "+": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
for (const button of $("buttons").children) button.onclick = KEYS[button.dataset.key];
$("timeline").max = last;
$("timeline").oninput = (event) => show(Number(event.target.value));
$("graph").onclick = (event) => {
  const { left, width } = $("graph").getBoundingClientRect();
  show(Math.round((last * (event.clientX - left)) / width));
};
drawGraph();
play(false);
show(0);
