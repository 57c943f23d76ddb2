// The score: who leads, a row a hand, who pays whom, and the first tap of the next result.

import { gameUrl } from "./live.js";
import { send } from "./outbox.js";
import { begin, firstKeys, listOf, mend } from "./result.js";
import { avatar, seatsEditor, short, sign } from "./seats.js";
import { ask, fill, h, icon, linkTo, listed, say, sheet, show, toast } from "./ui.js";

const complain = (error) => toast(error.message, "foul");

export function render(root, state) {
  const { score } = state;
  const was = placesIn(root);
  const facts = [state.title, score.played_for].filter(Boolean).join(" · ");
  const advise = async () => (await import("./advice.js")).openAdvice(state.game);
  const settling = score.settling.map((line) => h("li", line));
  show(
    root,
    h(
      ".view",
      { key: "view" },
      h(
        "header.row",
        h("h1", say("hand_number", { hand: score.hand })),
        h("p.grow.quiet", h("b", score.deals), facts),
      ),
      score.reached && h("p.reached", score.reached),
      score.follow_up && followUp(state, score.hand - 1, score.follow_up),
      h(
        ".columns",
        board(score),
        h(
          "div",
          score.rows.length ? hands(state) : h("p.panel.quiet", say("no_hands")),
          settling.length > 0 && h("section.panel.settling", h("h2", say("settling")), h("ul", settling)),
          h("button.plain.advise", { key: "advice", onclick: advise }, say("advice")),
        ),
      ),
    ),
    score.form && dock(state),
  );
  glide(root, was);
}

function board({ people }) {
  const entry = ({ name, total, note, leads, progress, seated }) => {
    const vars = { length: `${Math.abs(progress) * 100}%` };
    return h(
      name.length > 7 ? "li.long" : "li",
      { key: `person ${name}`, class: leads ? "leads cloth" : progress < 0 && "behind", vars },
      leads && h("span.crown", { role: "img", "aria-label": say("leads") }, icon("crown")),
      avatar(people, name),
      h("span.name", h("bdi", name), !seated && h("small", say("gone"))),
      h("span.total", h("b", { class: !leads && sign(total) }, total), note && h("small", note)),
    );
  };
  const ranked = [...people].sort((a, b) => a.rank - b.rank);
  return h("ol.board", { class: ranked[1].leads && "shared" }, ranked.map(entry));
}

function placesIn(root) {
  const entries = [...root.querySelectorAll(".board li")];
  return new Map(entries.map((entry) => [entry.dataset.key, entry.offsetTop]));
}

/** Whoever has changed places slides there. */
function glide(root, was) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const entry of root.querySelectorAll(".board li")) {
    const from = was.get(entry.dataset.key) - entry.offsetTop;
    const transform = [`translateY(${from}px)`, "none"];
    if (from) entry.animate({ transform }, { duration: 450, easing: "ease-in-out" });
  }
}

/** The latest first. */
function hands(state) {
  const { people, rows } = state.score;
  const cell = (figure) => h("td", { class: sign(figure) }, figure);
  const column = ({ name }) =>
    h("th", { scope: "col", "aria-label": name }, avatar(people, name), h("bdi", short(people, name)));
  const row = ({ hand, points, open }) => {
    const label = say(open ? "open_hand" : "hand_number", { hand });
    const button = h("button.plain", { key: `hand ${hand}`, "aria-label": label }, hand, open && "?");
    return h(
      "tr",
      { class: open && "open", onclick: () => openHand(state, hand).catch(complain) },
      h("th", { scope: "row" }, button),
      points.map(cell),
    );
  };
  return h(
    ".panel.hands.scrolls",
    { key: "hands", class: people.length > 5 && "crowd", vars: { people: people.length } },
    h(
      "table",
      h("thead", h("tr", h("th", { scope: "col" }, say("hand_column")), people.map(column))),
      h("tbody", rows.map(row).reverse()),
      h("tfoot", h("tr", h("th", { scope: "row" }, say("total")), people.map((p) => cell(p.total)))),
    ),
  );
}

const handOf = (state, hand) => ask(`${gameUrl(state.game)}/hands/${hand}`);

async function openHand(state, number) {
  const hand = await handOf(state, number);
  const { people } = state.score;
  const closing = (work) => () => {
    dialog.close();
    work();
  };
  const quarrel = async () => (await import("./quarrel.js")).openQuarrel(state.game, `${number}`);
  const gain = ([name, figure]) =>
    h("li.row", avatar(people, name), h("bdi", short(people, name)), h("b", { class: sign(figure) }, figure));
  const button = (selector, word, work) => h(selector, { onclick: closing(work) }, say(word));
  const dialog = sheet(
    say("hand_number", { hand: number }),
    h("p", h("b", hand.result)),
    hand.follow_ups.map((each) => followUp(state, number, each, closing)),
    h("ul.wrap.gains", Object.entries(hand.points).map(gain)),
    h("ul.why", hand.why.map((line) => h("li", line))),
    hand.notes.map((note) => h("p.doubt", note)),
    h(
      ".row.actions",
      button("button.grow", "open_quarrel", quarrel),
      hand.form && button("button.primary.grow", "mend", () => mend(state, hand)),
    ),
  );
}

function followUp(state, number, { text, answers, way }, closing = (work) => work) {
  const enter = () => handOf(state, number).then((hand) => mend(state, hand, way), complain);
  const answer = ({ label, line }) =>
    h("button", { onclick: closing(() => send(state.game, [line], { label })) }, label);
  return h(
    ".warning.asks",
    h("p", text),
    h(
      ".wrap",
      answers.map(answer),
      h("button", { onclick: closing(enter) }, say(way ? "enter_it" : "other_answer")),
    ),
  );
}

function dock(state) {
  const { form, can_undo, under_way } = state.score;
  const undo = () => send(state.game, [form.templates.undo], { label: say("undo") });
  const action = (word, drawing, onclick, disabled) =>
    h("button.grow", { key: word, onclick, disabled }, icon(drawing), say(word));
  return h(
    ".dock",
    firstKeys(state),
    h(
      ".row.actions.minor",
      action("undo", "undo", undo, !can_undo),
      action("players", "people", () => reseat(state)),
      under_way
        ? h("a.button.grow", { href: linkTo(state.game, "moves") }, icon("moves"), say("moves"))
        : action("other_result", "plus", () => begin(state)),
    ),
  );
}

async function reseat({ game, score: { seating, people, form } }) {
  const known = await ask("/api/tonight").catch(() => ({ people: [] }));
  const seats = [...seating];
  const editor = seatsEditor(seats, [...people.map(({ name }) => name), ...known.people]);
  const written = new Map(Object.entries(form.written));
  async function onclick() {
    editor.addTyped();
    if (!seats[1]) return toast(say("too_few"), "foul");
    dialog.close();
    if (JSON.stringify(seats) === JSON.stringify(seating)) return;
    const list = listOf(form, seats.map((name) => written.get(name) ?? JSON.stringify(name)));
    await send(game, [fill(form.templates.players, { list })], { label: listed(seats) });
  }
  const save = h(".row.actions", h("button.primary.grow", { onclick }, say("save")));
  const dialog = sheet(say("players"), h("p.quiet", say("from_next_hand")), editor.element, save);
}
