// Draws one frame of a game (see frames.py). It keeps no state and knows nothing of the page.
const SVG = "http://www.w3.org/2000/svg";
const COLOURS = ["blue", "red", "green", "amber", "violet", "teal"];
const DASHES = ["none", "8 4", "2 3"]; // No seat is known by its colour alone.
const FAN = 8; // More hidden cards than this are drawn as a pile.

// Strings become text nodes, so nobody's words are ever parsed as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function shape(tag, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function seatLine(seat, points) {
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

function drawZones({ cards, zones }, frame, seat) {
  const own = frame.zones.map((n) => zones[n]).filter(([, owner]) => owner === seat);
  const drawn = own.map(([name, , held, isRow]) => {
    const pile = held.length > FAN && held.every((n) => !cards[n][0]);
    const shown = pile ? [element("div", "card back pile", held.length)] : held.map((n) => drawCard(cards[n]));
    const row = element("div", "cards", ...shown);
    return element("div", isRow ? "zone row" : "zone", element("h3", "", name), row);
  });
  return element("div", "zones", ...drawn);
}

function drawSeat(game, frame, seat, result) {
  const legend = shape("svg", { viewBox: "0 0 26 8" });
  legend.append(seatLine(seat, "0,4 26,4"));
  const doubt = game.grade === "proved" ? "" : `${game.grade} `;
  const place = result ? `${doubt}place ${result.places[seat]} · ` : "";
  const note = frame.deciding === seat ? "to move · " : place;
  const score = element("span", "score", element("span", "dim", note), frame.scores[seat]);
  const title = element("h2", "", legend, `${seat + 1}`, element("bdi", "", game.names[seat]), score);
  return element("section", frame.deciding === seat ? "deciding" : "", title, drawZones(game, frame, seat));
}

// Returns a section for the middle of the table and one for each seat. A result adds the places.
function drawTable(game, frame, result) {
  const middle = drawZones(game, frame, null);
  const seats = game.names.map((_, seat) => drawSeat(game, frame, seat, result));
  return middle.children.length ? [element("section", "", middle), ...seats] : seats;
}
