// A quarrel: the verdict on a move, a hand's moves to pick from, and "Does this beat that?".

import { gameUrl } from "./live.js";
import { send, waiting } from "./outbox.js";
import { ask, h, icon, say, sheet, show, toast } from "./ui.js";

const MOST_CARDS = 20;

document.head.append(h("link", { rel: "stylesheet", href: "/static/quarrel.css" }));

/** A sheet whose title and content can be replaced. */
export function open(title) {
  const dialog = sheet(title);
  dialog.classList.add("quarrel");
  const draw = (heading, ...children) => {
    const content = dialog.querySelector(".content");
    dialog.ariaLabel = dialog.querySelector("h2").textContent = heading;
    show(content, children);
    // Whatever had the focus may be gone, and a screen reader should then begin at the top.
    if (!content.contains(document.activeElement)) content.querySelector("[tabindex]")?.focus();
  };
  return { dialog, draw };
}

const suitOf = (text) => ({ "data-suit": text.slice(-1) });
export const chip = (card) => h("b.chip", suitOf(card), card);
const ONE = "(?:10|[2-9JQKA])[♠♥♣♦?]";
const CARD = new RegExp(`(${ONE})`);
const CARDS = new RegExp(`(${ONE}(?: ${ONE})*)`);
const alternating = (text, pattern, marked) => text.split(pattern).map((part, n) => (n % 2 ? marked(part) : part));
/** A sentence, with each play in it coloured and kept together. */
export const coloured = (text) =>
  alternating(text, CARDS, (play) => h("span.play", alternating(play, CARD, (card) => h("b", suitOf(card), card))));

const verdictOf = ({ word, tone, reason, remarks }) =>
  h(
    ".verdict",
    { class: tone, tabindex: "-1" },
    h("strong", word),
    h("p.reason", coloured(reason)),
    remarks.map((remark) => h("p", remark)),
  );

/** `position` is a move, such as "1.7", or a hand's number. */
export function openQuarrel(game, position) {
  const { dialog, draw } = open(say("quarrel"));
  let shown;
  let asked;
  let busy;
  let done; // what was last stored from here

  async function load(at, instead) {
    asked = at;
    try {
      const quarrel = await ask(`${gameUrl(game)}/quarrel?at=${at}`);
      if (asked !== at) return;
      shown = { ...quarrel, at };
      drawCase();
      dialog.scrollTop = 0;
    } catch (error) {
      if (instead) return load(instead);
      if (!shown) dialog.close();
      toast(error.message, "foul");
    }
  }

  async function act(lines, label, then) {
    if (busy) return toast(say("unsaved"));
    busy = true;
    const { status, said } = await send(game, lines, { label, after: shown.seq });
    if (status === "waiting") toast(say("unsaved"));
    // Until then the verdict stays as it was, and a second ruling would be made blind.
    while (status === "waiting" && dialog.open && waiting(game).length) {
      await new Promise((resume) => setTimeout(resume, 300));
    }
    done = status === "stored" && lines !== "undo" && said;
    if (dialog.open) await load(then ?? asked, shown.hand);
    busy = false;
  }

  function go(at) {
    done = null;
    load(at);
  }

  const action = (selector, { text, lines }) =>
    h(selector, { onclick: () => act(lines, joinedTitle(text)) }, h("span", coloured(text)));
  const joinedTitle = (text) => say("quarrel_about", { place: shown.title, what: text });
  const turn = (at, name) =>
    h(`button.${name}`, { key: name, disabled: !at, "aria-label": say(`quarrel_${name}`), onclick: () => go(at) }, icon("next"));

  function rowOf(row) {
    if (!row.lines.length) return h("dd", { class: row.tone }, coloured(row.text));
    const onclick = () => act(row.lines, row.text);
    return h("dd", h("button.typo", { onclick }, h("span", coloured(row.text)), h("b.good", say("quarrel_mend"))));
  }

  const partsOf = (parts) => h("dl", parts.map(({ label, rows }) => [label && h("dt", label), rows.map(rowOf)]));

  const moveOf = ({ position, name, cards, aside, tone }) =>
    h(
      "li",
      h(
        "button.plain",
        { onclick: () => go(position) },
        h("small.quiet", position),
        h("bdi", name),
        cards.length ? h("span", coloured(cards.join(" "))) : h("span.quiet", say("quarrel_pass")),
        h("small", { class: tone || "quiet" }, aside),
      ),
    );

  function drawCase() {
    const { title, alarm, remarks, cases, moves, editor, previous, next, hand } = shown;
    const rulings = (each) => each.rulings.map((ruling) => action("button.grow", ruling));
    draw(
      title,
      alarm && h("p.alarm", alarm),
      done && h(".row.done", { role: "status" }, h("p.grow", coloured(done)), h("button", { onclick: () => act("undo") }, say("undo"))),
      moves && h(".summary", { tabindex: "-1" }, remarks.map((remark) => h("p", remark))),
      cases.map((each) => [
        verdictOf(each.verdict),
        partsOf(each.grounds),
        each.circumstances.length > 0 && h("details", h("summary", say("quarrel_more")), partsOf(each.circumstances)),
        moves && h(".row", rulings(each)),
      ]),
      moves ? h("ol.picks", moves.map(moveOf)) : remarks.map((remark) => h("p.quiet", remark)),
      shown.void && action("button.plain.foul", shown.void),
      h(
        "footer.stack",
        editor && h(".row", rulings(cases[0]), h("button.grow", { onclick: () => drawEditor() }, say("quarrel_correct"))),
        h(
          ".row",
          turn(previous, "previous"),
          moves
            ? h("button.grow.plain", { onclick: () => openCheck(game) }, say("quarrel_check"))
            : h("button.grow.plain", { onclick: () => go(hand) }, say("quarrel_all")),
          turn(next, "following"),
        ),
      ),
    );
  }

  function drawEditor() {
    const { editor, title, hand, cases } = shown;
    let { seat } = editor;
    let inserts = false;
    let cards = [...editor.cards];
    const option = (key, label, isOn, choose) => {
      const onclick = () => {
        choose();
        redraw();
      };
      return h("button.grow", { key, "aria-pressed": isOn, onclick }, label);
    };
    const mode = (label, on) =>
      option(label, say(label), inserts === on, () => {
        [inserts, cards] = [on, on ? [] : [...editor.cards]];
      });

    const removable = (card, n) => {
      const onclick = () => {
        cards.splice(n, 1);
        redraw();
      };
      return h("button", { ...suitOf(card), "aria-label": say("remove", { name: card }), onclick }, card);
    };

    function redraw() {
      const movers = inserts ? editor.inserting : editor.replacing;
      const { name, before, after, passes } = movers[seat];
      const save = (line, what) => () => act(line, joinedTitle(say("quarrel_about", { place: name, what })));
      const play = save(before + cards.join(editor.deck.between) + after, cards.join(" "));
      const pick = (each, n) =>
        option(`seat-${n}`, h("bdi", { title: each.name }, each.short), n === seat, () => {
          seat = n;
        });
      const remove = () => act(editor.delete, joinedTitle(say("quarrel_delete")), hand);
      draw(
        title,
        h(".answer", { tabindex: "-1" }, h("p.recalled", coloured(cases[0].verdict.reason))),
        h(".row.modes", mode("quarrel_instead", false), mode("quarrel_missed", true)),
        h(".movers", { vars: { columns: Math.min(4, movers.length) } }, movers.map(pick)),
        h(".tray", { role: "status" }, cards.length ? cards.map(removable) : h("span.quiet", say("quarrel_tap"))),
        keys(editor.deck, cards, redraw),
        h(
          ".row.instead",
          h("button.grow", { onclick: save(passes, say("quarrel_pass")) }, say("quarrel_a_pass")),
          editor.delete && !inserts && h("button.grow.foul", { onclick: remove }, say("quarrel_delete")),
        ),
        h(
          "footer.row",
          h("button", { onclick: drawCase }, say("quarrel_back")),
          h("button.grow.primary", { disabled: !cards.length, onclick: play }, say("quarrel_save")),
        ),
      );
    }
    redraw();
    dialog.scrollTop = 0;
  }

  load(String(position));
}

/** A rank adds a card to `cards`, and a suit goes to the last one. */
export function keys({ ranks, suits, no_suit }, cards, changed) {
  const key = (name, edit, props, label) => {
    const onclick = () => {
      edit();
      changed();
    };
    return h("button", { key: name, onclick, ...props }, label);
  };
  const full = cards.length >= MOST_CARDS;
  const rankKey = (rank) => key(rank, () => cards.push(rank + no_suit), { disabled: full }, rank);
  const suitKey = ([suit, name]) => {
    const isOn = cards.at(-1)?.endsWith(suit) ?? false;
    const give = () => cards.push(cards.pop().slice(0, -1) + (isOn ? no_suit : suit));
    return key(suit, give, { ...suitOf(suit), disabled: !cards.length, "aria-label": name, "aria-pressed": isOn }, suit);
  };
  const erase = key("erase", () => cards.pop(), { "aria-label": say("quarrel_erase") }, icon("erase"));
  return h(".cardkeys", h(".ranks", ranks.map(rankKey), erase), h(".suits", Object.entries(suits).map(suitKey)));
}

/** By the rules of `game`, or of the last one. */
export function openCheck(game = decodeURIComponent(location.hash.match(/^#\/g\/([^/]+)/)?.[1] ?? "")) {
  const { dialog, draw } = open(say("quarrel_check"));
  const cards = { on: [], play: [] };
  const answer = h(".answer", { "aria-live": "polite" });
  const controls = h(".stack");
  draw(say("quarrel_check"), answer, controls);
  let side = "on";
  let rules = "";
  let known;
  let asked;

  async function check() {
    const between = known?.deck.between;
    const given = { game, rules, on: cards.on.join(between), play: cards.play.join(between) };
    const query = new URLSearchParams(Object.entries(given).filter(([, value]) => value));
    asked = query;
    answer.ariaBusy = "true";
    if (known) redraw();
    const reply = await ask(`/api/check?${query}`).catch((error) => error);
    if (asked !== query) return;
    answer.ariaBusy = "false";
    // Keys that are drawn again under a thumb lose its tap.
    if (reply.deck && JSON.stringify(reply.deck) !== JSON.stringify(known?.deck)) {
      known = reply;
      redraw();
    }
    if (!known) {
      dialog.close();
      return toast(reply.message, "foul");
    }
    show(answer, reply.verdict ? verdictOf(reply.verdict) : h("p.quiet", reply.message ?? say("quarrel_how")));
  }

  function tray(name) {
    const onclick = () => {
      side = name;
      redraw();
    };
    return h("button.tray", { key: name, "aria-pressed": side === name, onclick }, h("small", say(`quarrel_${name}`)), h("span", cards[name].map(chip)));
  }

  function redraw() {
    const onchange = ({ target }) => {
      rules = target.value;
      check();
    };
    const options = Object.entries(known.rule_sets).map(([value, name]) => h("option", { value, selected: value === rules }, name));
    show(
      controls,
      h(".trays", tray("on"), tray("play")),
      keys(known.deck, cards[side], check),
      h("label.row", h("span.quiet", say("quarrel_rules")), h("select.grow", { key: "rules", onchange }, options)),
    );
  }

  check();
}
