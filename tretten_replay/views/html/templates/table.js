// Draws a scene. Text goes in as text, never as markup.

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function cardFace(card) {
  const rank = card.slice(0, -1);
  const suit = find("#suits").content.querySelector(`[data-suit="${card.at(-1)}"]`);
  const pip = () => (suit ? suit.cloneNode(true) : element("i", "", "?"));
  const corner = element("span", "corner", element("b", "", rank), pip());
  const face = element("span", `card ${suit ? suit.dataset.name : "suitless"}`, corner, pip());
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", suit ? `${rank} of ${suit.dataset.name}` : `${rank}, suit unknown`);
  return face;
}

// Two columns, clockwise from the top left, with the centre between the rows.
function seatArea(seat, seats) {
  if (seats === 2) return `${1 + 2 * seat} / 1 / auto / 3`;
  const rows = Math.ceil(seats / 2);
  const onRight = seat >= 1 && seat <= rows;
  const row = seat === 0 ? 1 : onRight ? seat : seats + 1 - seat;
  const line = row > centreRow(seats) - 1 ? row + 1 : row;
  const alone = seats % 2 === 1 && row === rows;
  return alone ? `${line} / 1 / auto / 3` : `${line} / ${onRight ? 2 : 1}`;
}

const centreRow = (seats) => Math.max(1, Math.floor(Math.ceil(seats / 2) / 2)) + 1;

function seatPanel(name, place, open) {
  const faces = open ? place.cards.map(cardFace) : [];
  const backs = place.unseen + place.cards.length - faces.length;
  const label = element(
    "div",
    "label",
    element("bdi", "name", name),
    element("span", "count", place.left),
    element("span", "status", place.status),
  );
  label.title = name;
  const fan = element("div", place.exact ? "fan" : "fan unsure", ...faces);
  fan.append(...Array.from({ length: backs }, () => element("span", "card back")));
  return element("div", `seat ${place.status.split(" ")[0]}`, label, fan);
}

function drawTable(hand, scene, viewer) {
  const seats = hand.players.map((name, seat) => {
    const panel = seatPanel(name, hand.places[scene.places[seat]], !viewer || viewer === name);
    panel.style.setProperty("--area", seatArea(seat, hand.players.length));
    panel.classList.toggle("on-turn", seat === scene.turn);
    if (seat === scene.turn) panel.querySelector(".status").textContent = "to play";
    return panel;
  });
  findAll(".seat").forEach((seat) => seat.remove());
  find(".felt").append(...seats);
  find(".felt").classList.toggle("crowded", seats.length > 4);
  find(".felt").style.setProperty("--centre-row", centreRow(seats.length));
  find(".played").replaceChildren(...(scene.table ?? []).map(cardFace));
  find(".caption").textContent = find(".caption").title = scene.caption;
}
