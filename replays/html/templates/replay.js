// Plays a replay back: the timeline, the graph, the log and the keys. table.js draws the table.
const { names, frames, headlines } = game;
const SPEEDS = [0.5, 1, 2, 4, 8];
const LOG_LINES = 22;
const last = frames.length - 1;
const $ = (id) => document.getElementById(id);
let at = 0;
let speed = 1;
let timer = null;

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
  $("graph").append(...names.map((_, seat) => seatLine(seat, points(seat).join(" "))));
  $("graph").append(shape("line", { id: "cursor", y1: 0, y2: 100, color: "var(--accent)" }));
}

function show(moment) {
  at = Math.max(0, Math.min(last, moment));
  if (at === last) play(false);
  const frame = frames[at];
  $("table").replaceChildren(...drawTable(game, frame, at === last ? game.result : null));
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
