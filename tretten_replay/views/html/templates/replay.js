// Draws a scene. Text goes in as text, never as markup.

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const { words, hands, at: opening } = JSON.parse(find("#positions").textContent);
const fill = (template, values) => template.replace(/\{(\w+)(?::\w+)?\}/g, (_, name) => values[name]);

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
  const corner = element("span", "corner", element("b", rank === "10" ? "ten" : "", rank), pip());
  const face = element("span", `card ${suit ? suit.dataset.name : "suitless"}`, corner, pip());
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", fill(words.cards[card.at(-1)], { rank }));
  return face;
}

// Two columns, clockwise from the top left, with the centre between the rows.
// Two or three seats get a whole row each, since they may hold seventeen cards.
const rowsFor = (seats) => (seats < 4 ? seats : Math.ceil(seats / 2));
const centreRow = (seats) => Math.floor(rowsFor(seats) / 2) + 1;

function seatArea(seat, seats) {
  const rows = rowsFor(seats);
  const onRight = seat >= 1 && seat <= rows;
  const row = seats < 4 || seat === 0 ? seat + 1 : onRight ? seat : seats + 1 - seat;
  const line = row >= centreRow(seats) ? row + 1 : row;
  const alone = seats < 4 || (seats % 2 === 1 && row === rows);
  return alone ? `${line} / 1 / auto / 3` : `${line} / ${onRight ? 2 : 1}`;
}

function seatPanel(player, view, open, onTurn) {
  const faces = open ? view.cards.map(cardFace) : [];
  const backs = view.unseen + view.cards.length - faces.length;
  const label = element(
    "div",
    "label",
    element("bdi", "name wide", player.wide),
    element("bdi", "name narrow", player.narrow),
    element("span", "count", view.left),
    element("span", "status", onTurn ? words.toPlay : view.status),
  );
  label.title = player.name;
  const fan = element("div", view.exact ? "fan" : "fan unsure", ...faces);
  fan.append(...Array.from({ length: backs }, () => element("span", "card back")));
  return element("div", `seat ${view.state}`, label, fan);
}

function markAs(part, verdict) {
  if (verdict) part.dataset.verdict = verdict.kind;
  else delete part.dataset.verdict;
  return part;
}

function drawVerdicts(verdicts, seats) {
  const written = (verdict) =>
    markAs(element("p", "call", element("span", "", verdict.mark), element("span", "", verdict.text)), verdict);
  find(".calls").replaceChildren(...verdicts.map(written));
  find(".centre").classList.toggle("called", verdicts.length > 0);
  markAs(find(".played"), verdicts.findLast((verdict) => verdict.onCards));
  for (const [seat, panel] of seats.entries()) {
    const verdict = verdicts.findLast((each) => each.seat === seat);
    if (verdict) markAs(panel, verdict).querySelector(".count").after(element("span", "badge", verdict.mark));
  }
}

function drawScene(hand, move, viewer) {
  const scene = hand.scenes[move];
  const seats = hand.players.map((player, seat) => {
    const open = !viewer || viewer === player.name;
    const panel = seatPanel(player, hand.seats[scene.seats[seat]], open, seat === scene.turn);
    panel.style.setProperty("--area", seatArea(seat, hand.players.length));
    panel.classList.toggle("on-turn", seat === scene.turn);
    return panel;
  });
  for (const seat of findAll(".seat")) seat.remove();
  find(".felt").append(...seats);
  find(".felt").classList.toggle("crowded", seats.length > 4);
  find(".felt").classList.toggle("roomy", seats.length < 4);
  find(".felt").style.setProperty("--centre-row", centreRow(seats.length));
  find(".played").replaceChildren(...scene.table.map(cardFace));
  find(".played").classList.toggle("swept", !scene.toBeat);
  find(".caption").textContent = scene.caption;
  drawVerdicts(hand.verdicts[move] ?? [], seats);
}

// Steps through the positions, which come ready made. A position is [index of the hand, move].

let here = [0, 0];
let retry;

const lastMove = (hand) => hand.scenes.length - 1;
const order = (one, other) => one[0] - other[0] || one[1] - other[1];
const everywhere = (moves) => hands.flatMap((hand, index) => moves(hand).map((move) => [index, move]));
const stops = {
  move: everywhere((hand) => [...hand.scenes.keys()]),
  trick: everywhere((hand) => hand.tricks),
  hand: everywhere(() => [0]),
  finding: everywhere((hand) => hand.flagged),
  mistake: everywhere((hand) => hand.mistakes),
};
const isSearch = (step) => ["finding", "mistake"].includes(step.slice(0, -1));
const nameOf = ([index, move]) => `${hands[index].number}.${move}`;

// A step is a kind of stop and a direction, such as "trick+". A search goes round.
function destination(step) {
  const kind = step.slice(0, -1);
  const forward = step.endsWith("+");
  const ahead = stops[kind].filter((stop) => order(stop, here) * (forward ? 1 : -1) > 0);
  return (ahead.length || !isSearch(step) ? ahead : stops[kind]).at(forward ? 0 : -1);
}

function show(position) {
  here = position;
  const [index, move] = position;
  const hand = hands[index];
  const name = nameOf(position);
  drawScene(hand, move, find(".views").value);
  find(".position").replaceChildren(name, element("small", "", lastMove(hand) ? fill(words.ofMoves, { moves: lastMove(hand) }) : ""));
  Object.assign(find(".slider"), { max: lastMove(hand), value: move });
  find(".hands").selectedIndex = index;
  find(".problem").hidden = true;
  for (const button of findAll("[data-step]")) {
    button.setAttribute("aria-disabled", !destination(button.dataset.step));
  }
  for (const part of findAll("[data-of-hand]")) {
    part.hidden = Number(part.dataset.ofHand) !== hand.number;
  }
  markInList(name);
  for (const chart of findAll(`.chart[data-hand="${hand.number}"]`)) {
    const { from, to } = chart.dataset;
    const across = Math.min(1, Math.max(0, (move - from) / (to - from)));
    for (const end of ["x1", "x2"]) chart.querySelector(".cursor").setAttribute(end, `${100 * across}%`);
  }
}

function markInList(name) {
  find(".moves [aria-current]")?.removeAttribute("aria-current");
  const items = findAll(`.moves [data-at="${name}"]`);
  const remarks = items.flatMap((item) => [...item.querySelectorAll(".remark:not(.on-table)")]);
  find(".now").replaceChildren(...remarks.map((remark) => remark.cloneNode(true)));
  items[0].setAttribute("aria-current", "step");
  const list = find(".moves");
  const last = items.at(-1);
  const [top, bottom] = [items[0].offsetTop, last.offsetTop + last.offsetHeight];
  // A list that stays put while it can does not slide away under the pointer.
  if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 3;
  }
}

// Browsers limit how often the address may change, and a preview frame may forbid it.
function remember(write = "replaceState", tries = 30) {
  const link = `#${nameOf(here)}`;
  clearTimeout(retry);
  try {
    history[write]({ viewer: find(".views").value }, "", link);
  } catch {
    // The table is drawn all the same.
  }
  if (location.hash !== link && tries) retry = setTimeout(() => remember(write, tries - 1), 1000);
}

function go(position, write) {
  // A verdict makes the table taller, and the buttons must not move from under a thumb.
  const dockTop = () => find(".dock").getBoundingClientRect().top;
  const before = dockTop();
  show(position);
  scrollBy(0, dockTop() - before);
  remember(write);
}

const revealVerdict = () => find(".centre.called")?.scrollIntoView({ block: "nearest" });

// Back undoes a search, but not each single step.
function take(step) {
  const position = destination(step);
  if (!position) return;
  go(position, isSearch(step) && order(position, here) ? "pushState" : "replaceState");
  revealVerdict();
}

function goTo(number, move) {
  const index = hands.findIndex((hand) => hand.number === number);
  const hand = hands[index];
  if (hand && move <= lastMove(hand)) return show([index, move]);
  const [first, last] = hand ? [hand, hand] : [hands[0], hands.at(-1)];
  find(".problem").textContent = fill(hand ? words.notInHand : words.notOnPage, {
    position: `${number}.${move}`,
    hand: number,
    first: `${first.number}.0`,
    last: `${last.number}.${lastMove(last)}`,
  });
  find(".problem").hidden = false;
}

// An address with no position stands for the one that the page opens at.
function followAddress() {
  clearTimeout(retry);
  const match = /^#(\d+)\.(\d+)$/.exec(location.hash);
  if (!match) return goTo(...(opening ?? [hands[0].number, 0]));
  goTo(Number(match[1]), Number(match[2]));
  if (find(".problem").hidden) remember();
  find(".felt").scrollIntoView({ block: "nearest" });
  revealVerdict();
}

function stepFor({ key, shiftKey }) {
  const size = shiftKey ? "trick" : "move";
  const steps = { ArrowLeft: `${size}-`, ArrowRight: `${size}+`, "[": "hand-", "]": "hand+" };
  const search = { f: "finding", m: "mistake" }[key.toLowerCase()];
  return search ? `${search}${shiftKey ? "-" : "+"}` : steps[key];
}

addEventListener("keydown", (event) => {
  const step = stepFor(event);
  // Many keyboards need AltGr or Option for brackets.
  const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !step?.startsWith("hand"));
  if (!step || shortcut) return;
  event.preventDefault();
  take(step);
});
addEventListener("hashchange", followAddress);
addEventListener("click", ({ target }) => {
  // A link to the present position changes no hash, but should still bring the table into sight.
  if (target.closest("a")?.hash === location.hash) followAddress();
});
for (const button of findAll("[data-step]")) {
  button.addEventListener("click", () => take(button.dataset.step));
}
for (const chart of findAll(".chart[data-hand]")) {
  const plot = chart.querySelector("svg");
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const [from, to] = [Number(chart.dataset.from), Number(chart.dataset.to)];
    const move = Math.round(from + ((clientX - left) / width) * (to - from));
    const index = hands.findIndex((hand) => hand.number === Number(chart.dataset.hand));
    go([index, Math.min(Math.max(0, move), lastMove(hands[index]))]);
    revealVerdict();
  });
}
find(".slider").addEventListener("input", ({ target }) => go([here[0], Number(target.value)]));
find(".slider").addEventListener("change", revealVerdict);
find(".hands").addEventListener("change", ({ target }) => go([target.selectedIndex, 0]));
find(".views").addEventListener("change", () => go(here));

// From here on a link moves the table, and must not scroll the page away from it.
for (const item of findAll(".moves [id]")) item.removeAttribute("id");
for (const button of findAll(".jumps button")) button.hidden = !destination(button.dataset.step);
find(".views").value = history.state?.viewer ?? "";
find(".stage").hidden = false;
document.body.classList.add("live");
show(here);
if (opening) goTo(...opening);
followAddress();
