// "What should I play?": your cards, the table and the others' counts, and the best few moves.

import { chip, coloured, keys, open } from "./quarrel.js";
import { ask, h, say, show, toast } from "./ui.js";

const MOST_OPPONENTS = 7;
const MOST_LEFT = 17;

document.head.append(h("link", { rel: "stylesheet", href: "/static/advice.css" }));

// Kept from one opening to the next, since a hand changes little between turns.
const tapped = { cards: [], on: [] };
const typed = { cards: "", on: "" };
const left = [13, 13, 13];
let typing = false;

const queryOf = (given) => new URLSearchParams(Object.entries(given).filter(([, value]) => value));
const choice = (key, label, numbers, chosen, choose) =>
  h(
    "select",
    { key, "aria-label": label, onchange: ({ target }) => choose(Number(target.value)) },
    numbers.map((n) => h("option", { value: n, selected: n === chosen }, n)),
  );
const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** By the rules of `game`, or of the last one. */
export async function openAdvice(game) {
  const known = await ask(`/api/check?${queryOf({ game })}`).catch((error) => error);
  if (!known.deck) return toast(known.message, "foul");
  const { dialog, draw } = open(say("advice"));
  dialog.classList.add("advice");
  let side = "cards";
  let asked;

  const textOf = (name) => (typing ? typed[name] : tapped[name].join(known.deck.between));
  const changing = (change) => (value) => {
    change(value);
    drawForm();
  };

  function tray(name) {
    const label = h("small", say(`advice_${name}`));
    if (typing) {
      const oninput = ({ target }) => {
        typed[name] = target.value;
      };
      const field = { key: name, value: typed[name], maxlength: 200, autocomplete: "off", spellcheck: "false", oninput };
      return h("label.stack", label, h("input", field));
    }
    const onclick = changing(() => {
      side = name;
    });
    return h("button.tray", { key: name, "aria-pressed": side === name, onclick }, label, h("span", tapped[name].map(chip)));
  }

  function counts() {
    const count = (cards, n) => {
      const set = (value) => {
        left[n] = value;
      };
      return choice(`left ${n}`, say("advice_opponent", { number: n + 1 }), upTo(0, MOST_LEFT), cards, set);
    };
    const seat = changing((size) => left.splice(0, left.length, ...upTo(0, size - 1).map((n) => left[n] ?? 13)));
    const opponents = choice("opponents", say("advice_opponents"), upTo(1, MOST_OPPONENTS), left.length, seat);
    return h(
      ".counts",
      h("label.opponents", h("small", say("advice_opponents")), opponents),
      h("div", h("small", say("advice_left")), h(".left", left.map(count))),
    );
  }

  function drawForm(refusal) {
    asked = null;
    const otherWay = changing(() => {
      for (const name of Object.keys(typed)) typed[name] ||= textOf(name);
      typing = !typing;
    });
    const clear = changing(() => {
      for (const name of typing ? Object.keys(typed) : [side]) [tapped[name], typed[name]] = [[], ""];
    });
    const tap = changing(() => {
      typed[side] = "";
    });
    const hint = refusal ? h("p.foul", { role: "alert" }, coloured(refusal)) : h("p.quiet", say("advice_how", { rules: known.rule_sets[""] }));
    draw(
      say("advice"),
      h(".answer", { tabindex: "-1" }, hint),
      h(typing ? ".stack" : ".trays", tray("cards"), tray("on")),
      !typing && keys(known.deck, tapped[side], tap),
      counts(),
      h(
        "footer.row",
        h("button", { key: "way", onclick: otherWay }, say(typing ? "advice_tap" : "advice_type")),
        h("button", { key: "clear", onclick: clear }, say("advice_clear")),
        h("button.grow.primary", { key: "ask", onclick: advise }, say("advice_ask")),
      ),
    );
  }

  async function advise() {
    const query = queryOf({ game, on: textOf("on"), left: left.join(",") });
    query.set("cards", textOf("cards"));
    asked = query;
    const place = h(".options", { tabindex: "-1", "aria-live": "polite" }, h("progress", { "aria-label": say("advice_working") }));
    draw(say("advice"), place, h("footer.row", h("button.grow", { onclick: () => drawForm() }, say("quarrel_back"))));
    // The server holds each request for a moment, so this asks about once a second.
    while (asked === query && dialog.open) {
      const reply = await ask(`/api/advice?${query}`).catch((error) => error);
      if (asked !== query) return;
      if (!reply.options) return drawForm(reply.message);
      if (reply.options.length) return show(place, adviceOf(reply));
    }
  }

  drawForm();
}

function adviceOf({ options, position, method }) {
  const option = ({ move, value, reason }) => h("li", h("strong", coloured(move)), h("b.value", value), h("p", coloured(reason)));
  return [h("ol", options.map(option)), h("ul", position.map((line) => h("li", coloured(line)))), h("p.quiet", method)];
}
