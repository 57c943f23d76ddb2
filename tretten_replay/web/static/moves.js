// The table, live, above the pad. The keys stay in the page as the table changes, since a key that
// is replaced under a finger loses its tap.

import { gameUrl } from "./live.js";
import { has, Thumb } from "./pad.js";
import { ask, h, icon, linkTo, say, sheet, show, toast } from "./ui.js";

const thumbs = new Map();
const drawn = new WeakMap();
let screen;

export function render(root, state) {
  const { game, table } = state;
  if (table.pad && !thumbs.has(game)) thumbs.set(game, new Thumb(game, () => draw(game)));
  const seating = JSON.stringify(table.seats.map((seat) => seat.name));
  const inSight = screen?.root === root;
  if (!inSight || screen.seating !== seating) screen = build(root, state, seating);
  screen.state = state;
  if (screen.thumb) screen.thumb.see(state, inSight);
  else draw(game);
}

addEventListener("outbox", () => screen?.thumb?.read());

function build(root, { game, table: { pad, seats } }, seating) {
  const thumb = pad && thumbs.get(game);
  const key = (kind, value, ...children) =>
    h(`button.${kind}`, { onclick: () => thumb.tap(kind, value) }, children);
  const parts = {
    latest: h("ol.recent", { "aria-label": say("latest_moves") }),
    centre: h(".centre"),
    caption: h("p.caption", { role: "status" }),
    offers: h(".offers"),
    names: seats.map((seat, at) => {
      const label = [h("span.who", seat.short), h("span.left"), h("span.unseen")];
      return pad ? key("name", at, label) : h(".name", label);
    }),
    shapes: pad?.readings
      .slice(0, pad.any_cards)
      .map(({ label }, at) =>
        key("shape", at, h(`span.fan.fan-${at}`, h("i"), h("i"), h("i"), h("i")), label),
      ),
    ranks: pad?.ranks.map((rank, at) => key("rank", at, rank)),
  };
  const group = (name, ...keys) => h(`.${name}`, { role: "group", "aria-label": say(name) }, keys);
  const names = group("counts", parts.names);
  names.style.setProperty("--across", seats.length > 4 ? Math.ceil(seats.length / 2) : seats.length);
  root.classList.toggle("watching", !pad);
  show(
    root,
    h(".view", parts.latest, h(".felt", parts.centre, parts.caption, parts.offers)),
    h(
      ".dock",
      names,
      pad && group("shapes", parts.shapes),
      pad &&
        group(
          "ranks",
          parts.ranks,
          h("button.more", { onclick: () => openMore(thumb) }, icon("plus"), say("more_moves")),
          key("undo", say("undo"), icon("undo"), say("undo")),
        ),
    ),
  );
  return { root, seating, thumb, ...parts };
}

/** Draw `element` anew only if what it shows has changed. */
function redraw(element, shown, make) {
  const text = JSON.stringify(shown);
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  show(element, make());
}

function draw(game) {
  if (screen.state.game !== game) return;
  const { state, thumb, latest, centre, caption, offers } = screen;
  const { table, score } = state;
  const { pad } = table;
  const play = thumb?.play;
  const blind = Boolean(thumb?.blind);
  const face = ({ rank, suit }) => ({
    rank: pad.ranks[rank],
    suit: pad.suits[suit]?.suit,
    symbol: pad.suits[suit]?.text,
  });
  const draft = play?.cards.map(face) ?? [];
  const ended = !score.under_way && !draft.length && !blind && score.rows.at(-1);

  redraw(latest, table.moves, () => [...table.moves].reverse().map((move) => chip(game, move)));
  redraw(centre, [draft, table.cards, ended, ended && score.people], () =>
    ended ? points(ended, score.people) : cards(draft.length ? draft : table.cards, draft.length),
  );
  const [words, buttons] = (thumb && prompt(thumb, play, ended && score.follow_up)) ?? [];
  redraw(caption, words ?? table.caption, () => words ?? table.caption);
  redraw(offers, [words, table.hand, buttons?.map((each) => each.outerHTML)], () => buttons);
  screen.root.classList.toggle("blind", blind);
  screen.root.ariaBusy = Boolean(thumb?.busy);
  drawKeys(table, play, blind);
}

function drawKeys({ seats, turn, pad }, play, blind) {
  const mark = (key, open, chosen) => {
    key.classList.toggle("dim", !(open || blind || chosen));
    if (chosen !== undefined) key.setAttribute("aria-pressed", chosen);
  };
  screen.names.forEach((key, at) => {
    const { name, left, state, status } = seats[at];
    const [who, count, spoken] = key.children;
    who.ariaHidden = count.ariaHidden = true;
    count.textContent = left;
    spoken.textContent = [name, state === "out" ? "" : left, status].filter(Boolean).join(", ");
    key.dataset.state = state;
    key.ariaCurrent = at === turn && !blind;
    if (pad) mark(key, pad.names[at].open, at === play.seat);
  });
  if (!pad) return;
  screen.shapes.forEach((key, at) => {
    mark(key, pad.readings[at].open, at === play.index);
  });
  const [first] = screen.thumb.draft.cards;
  const open = (first && play.reading?.then[first.rank]) ?? play.reading?.open;
  screen.ranks.forEach((key, at) => {
    mark(key, has(open, at));
  });
}

/** What the pad has to say in place of the table's caption, and the buttons that go with it. */
function prompt(thumb, { index, reading, cards, lacks }, followUp) {
  const { pad, seats } = thumb.state.table;
  const offer = (style, label, kind, value) =>
    h(`button.${style}`, { key: label, onclick: () => thumb.tap(kind, value) }, label);
  const suits = (open) =>
    pad.suits.map(({ suit, text, label }, at) => {
      const key = offer(`suit.suit-${suit}${has(open, at) ? "" : ".dim"}`, text, "suit", at);
      key.ariaLabel = label;
      return key;
    });
  const named = ({ kind, value }) => {
    const [name, shape] = [seats[value]?.short, pad.readings[value]?.label];
    const [rank, suit] = [pad.ranks[value], pad.suits[value]?.text ?? say("skip_suit")];
    return { name, shape, rank, suit, undo: value, line: value?.label, play: say("play") }[kind];
  };
  const listed = (taps) => ({ taps: taps.map(named).join(" · ") });
  if (thumb.held) {
    const release = (word, keep) => h("button", { onclick: () => thumb.release(keep) }, say(word));
    const begun = thumb.draft.cards.map(({ rank }) => ({ kind: "rank", value: rank }));
    const words = say("taps_held", listed([...begun, ...thumb.taps]));
    return [words, [release("drop_taps", false), release("keep_taps", true)]];
  }
  if (lacks === "name" || lacks === "shape") {
    const later = thumb.taps.length > 0 && say("taps_next", listed(thumb.taps));
    return [[say(lacks === "name" ? "who_played" : "which_shape"), later].filter(Boolean).join(" ")];
  }
  if (lacks === "suit")
    return [
      say("which_suit"),
      [...suits(reading.open_suits), offer("skip", say("skip_suit"), "suit", null)],
    ];
  const done = cards.length > 0 && reading.taps === 0 && offer("go", say("play"), "play");
  if (index === pad.any_cards) return [reading.hint, done ? [...suits(-1), done] : []];
  if (thumb.draft.reading !== undefined || cards.length)
    return [reading.hint || null, done ? [done] : []];
  if (thumb.blind) return [say("name_each_play")];
  if (!followUp || thumb.draft.seat !== undefined) return null;
  const onclick = () => mendLast(thumb.state, followUp.way);
  const other = h("button.answer", { onclick }, say(followUp.way ? "enter_it" : "other_answer"));
  const answer = ({ label, line }) => offer("answer", label, "line", { lines: [line], label });
  return [followUp.text, [...followUp.answers.map(answer), other]];
}

/** What has no ready answer goes into the form of the hand that has ended. */
async function mendLast(state, way) {
  try {
    const hand = await ask(`${gameUrl(state.game)}/hands/${state.score.hand - 1}`);
    (await import("./result.js")).mend(state, hand, way);
  } catch (error) {
    toast(error.message, "foul");
  }
}

function cards(faces, isDraft) {
  const card = ({ rank, suit, symbol }) =>
    h(
      "span.card",
      { class: suit && `suit-${suit}` },
      h("span", rank, h("br"), symbol),
      h("b", { "aria-hidden": true }, symbol || rank),
    );
  return h(
    ".played",
    { class: isDraft && "draft", vars: { covered: faces.length - 1 } },
    faces.map(card),
  );
}

function chip(game, { position, name, cards, spoken, mark }) {
  const onclick = async () => (await import("./quarrel.js")).openQuarrel(game, position);
  const card = ({ rank, suit, symbol }) => h("span", { class: suit && `suit-${suit}` }, rank, symbol);
  const label = [spoken, mark && say(mark)].filter(Boolean).join(", ");
  return h(
    "li",
    h(
      "button",
      { class: mark, key: position, "aria-label": label, onclick },
      h("small", name),
      h("span.shown", cards.length ? cards.map(card) : say("pass")),
    ),
  );
}

function points(row, people) {
  const each = people.map(
    ({ short }, at) => row.points[at] && h("li", h("span", short), h("b", row.points[at])),
  );
  return [h("h2", say("hand_number", { hand: row.hand })), h("ul.points", each)];
}

function openMore(thumb) {
  const {
    game,
    table: { pad },
  } = thumb.state;
  const choice = (label, act) =>
    h(
      "button",
      {
        onclick: () => {
          dialog.close();
          act();
        },
      },
      label,
    );
  const line = (name) =>
    pad.lines[name] &&
    choice(say(name), () => thumb.tap("line", { lines: [pad.lines[name]], label: say(name) }));
  const dialog = sheet(
    say("more_moves"),
    choice(say("any_cards"), () => thumb.tap("shape", pad.any_cards)),
    !thumb.blind && line("pass"),
    line("gap"),
    line("misdeal"),
    choice(say("finish_by_result"), () => location.assign(linkTo(game, "result"))),
    choice(say("check_cards"), async () => (await import("./quarrel.js")).openCheck()),
    choice(say("advice"), async () => (await import("./advice.js")).openAdvice(game)),
  );
}
