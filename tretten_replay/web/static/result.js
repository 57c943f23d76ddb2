// A result, tapped into the server's form: of the next hand, or of one that is being mended.

import { gameUrl } from "./live.js";
import { send, waiting } from "./outbox.js";
import { avatar, short, sign } from "./seats.js";
import { ask, decimalMark, fill, go, h, icon, keptOverSwitch, linkTo, listed, say, sheet, show } from "./ui.js";

let root;
let state;
let draft;

const packed = (entered) => ({ ...entered, tied: [...entered.tied], left: [...entered.left], points: [...entered.points] });
const unpacked = (entered) => ({
  ...entered,
  tied: new Set(entered.tied),
  left: new Map(entered.left),
  points: new Map(entered.points),
});
// One that is being saved is in the outbox.
let kept = keptOverSwitch("result", () => {
  if (!root?.isConnected || draft.saving) return null;
  const { game, seq, form, mending, untouched, entered, earlier } = draft;
  return { game, seq, form, mending, untouched, entered: packed(entered), earlier: earlier.map(packed) };
});

/** Go on with the draft from before a switch, in a form with this language's words. */
async function resume({ entered, earlier, ...rest }) {
  const own = { ...rest, entered: unpacked(entered), earlier: earlier.map(unpacked) };
  [draft, kept] = [own, null];
  const url = `${gameUrl(own.game)}/hands/${own.mending}`;
  const { form } = own.mending ? await ask(url).catch(() => ({})) : state.score;
  if (form && own.seq === state.seq) own.form = form;
  if (own === draft) draw();
}

/** `entered` is what has been tapped, and `earlier` each step back. `at` has the number pad. */
function newDraft(form, mending, way = form.ways[0]) {
  const { order, tied, left, points, extras } = form.entered;
  const entered = structuredClone({
    way,
    order,
    extras,
    tied: new Set(tied),
    left: new Map(Object.entries(left)),
    points: new Map(Object.entries(points)),
  });
  draft = { game: state.game, seq: state.seq, form, mending, entered, earlier: [] };
  kept = null;
  draft.untouched = JSON.stringify(resultLines());
  entered.at = nextToCount();
}

/** Go to the result's screen, with its first name tapped if there is one. */
export function begin(latest, name) {
  state = latest;
  newDraft(state.score.form);
  if (name) change(() => place(name));
  go(linkTo(state.game, "result"));
}

export function mend(latest, { hand, form }, way) {
  state = latest;
  newDraft(form, hand, form.ways.includes(way) ? way : undefined);
  go(linkTo(state.game, "result"));
}

/** The question and the names that the score's screen shows, where this screen will have them. */
export function firstKeys(latest) {
  state = latest;
  newDraft(state.score.form);
  return nameKeys((name) => begin(latest, name));
}

export function render(element, latest) {
  [root, state] = [element, latest];
  const { form } = state.score;
  if (!form) return go(linkTo(state.game), "replace");
  if (kept?.game === state.game) resume(kept);
  // One that is begun stays as it is. If the game goes on meanwhile, saving it shows both.
  if (draft?.game !== state.game || !(draft.mending || draft.earlier.length)) newDraft(form);
  draw();
}

// What has been entered

const withEffect = (effect) => draft.entered.extras.filter((each) => each.effect === effect);
const holdsCards = (name) => Number(draft.entered.left.get(name)) > 0;

function inPlay() {
  const out = withEffect("takes_no_place").map(({ who }) => who);
  return draft.form.players.filter((name) => !out.includes(name));
}

/** The last place follows by itself. */
function finishers() {
  const { way, order } = draft.entered;
  const rest = inPlay().filter((name) => !order.includes(name));
  return way === "order" && order.length && rest.length === 1 ? [...order, ...rest] : order;
}

function nextToCount() {
  const { way, order, left, points } = draft.entered;
  if (way === "points") return draft.form.players.find((name) => !points.has(name));
  if (way !== "left" || !order.length) return undefined;
  return inPlay().find((name) => !left.has(name) && !order.includes(name));
}

function isWhole() {
  const { way, order, points } = draft.entered;
  if (!way || withEffect("is_the_result").length) return true;
  if (way === "order") return finishers().length >= inPlay().length;
  if (way === "points") return points.size > 0 && !(draft.entered.at && nextToCount());
  return order.length > 0 && !nextToCount();
}

function change(edit) {
  draft.earlier.push(structuredClone(draft.entered));
  edit(draft.entered);
  draw();
}

function drop(name) {
  const { entered } = draft;
  entered.order = entered.order.filter((each) => each !== name);
  entered.tied.delete(name);
}

function place(name) {
  const { entered } = draft;
  entered.extras = entered.extras.filter(({ effect }) => effect !== "is_the_result");
  if (entered.way === "left") {
    for (const other of entered.order.slice(0, 1)) entered.left.delete(other);
    entered.order = [];
  }
  if (entered.order.includes(name)) drop(name);
  else entered.order.push(name);
  entered.left.delete(name);
  entered.at = nextToCount();
}

function count(cards) {
  const { entered } = draft;
  entered.left.set(entered.at, cards);
  if (holdsCards(entered.at)) drop(entered.at);
  entered.at = nextToCount();
}

// The lines that it makes

export function listOf({ templates }, items, template = () => templates.list) {
  return items.reduce((some, last, at) => fill(template(at), { some, last }));
}

function resultLines() {
  const { form, entered } = draft;
  const { templates, written } = form;
  if (withEffect("is_the_result").length) return [];
  const line = (kind, items, template) =>
    items.length ? [fill(templates[kind], { list: listOf(form, items, template) })] : [];
  const figures = (given) =>
    form.players
      .filter((name) => /\d/.test(given.get(name)))
      .map((name) => fill(templates.figure, { name: written[name], figure: given.get(name) }));
  const order = finishers().filter((name) => !holdsCards(name));
  const left = new Map(entered.left);
  const isCounted = figures(left).length > 0;
  if (isCounted) for (const name of entered.order) left.set(name, "0");
  // A lone 0 says who won.
  const isSaid = isCounted && [...left.values()].filter((cards) => cards === "0").length === 1;
  const link = (at) => templates[entered.tied.has(order[at]) ? "tie" : "list"];
  return [
    ...line("order", isSaid ? [] : order.map((name) => written[name]), link),
    ...line("left", figures(left)),
    ...line("points", figures(entered.points)),
  ];
}

/** None while there is nothing to save. */
function lines() {
  const { form, entered, mending, untouched } = draft;
  const linesOf = (extras) => extras.map(({ line }) => line);
  const isNew = JSON.stringify(resultLines()) !== untouched;
  const instant = linesOf(withEffect("is_the_result"));
  const result = [...instant, ...(isNew || !mending ? resultLines() : [])];
  const added = linesOf(entered.extras.filter(({ effect }) => effect !== "is_the_result"));
  if (!mending) {
    // Moves that still wait on this phone may have begun the hand.
    const isBegun = waiting(draft.game).some(({ line }) => line !== form.opening[0]);
    const opening = isBegun && !instant.length ? form.templates.gap : form.opening;
    return result.length ? [opening, result, added].flat() : [];
  }
  const removed = [];
  for (const { line, effect } of form.entered.extras) {
    const among = effect === "is_the_result" ? result : added;
    if (among.includes(line)) among.splice(among.indexOf(line), 1);
    else if (among === added) removed.push(line, form.templates.undo);
  }
  const all = [...removed, ...(result.length ? form.opening : []), ...result, ...added];
  const quoted = listOf(form, ["", ...all], () => form.templates.mend_with).trim();
  return all.length ? [fill(form.templates.mend, { hand: mending, lines: quoted })] : [];
}

async function preview([line, ...more]) {
  const [own, asked] = [draft, JSON.stringify([line, more, state.seq])];
  if (own.asked === asked) return;
  own.asked = asked;
  const url = `${gameUrl(state.game)}${own.mending ? `/hands/${own.mending}` : ""}`;
  let reply = {};
  try {
    if (line) reply = await ask(`${url}/preview`, { line, more });
    else if (own.mending) reply = await ask(url);
  } catch ({ status, message }) {
    reply = status === 422 ? { refused: message } : { notes: [say("no_preview")] };
  }
  if (own !== draft || own.asked !== asked) return;
  own.preview = { ...reply, asked };
  draw();
}

async function save(toSend) {
  const own = draft;
  const names = listed(finishers());
  const label = [own.mending && title(), names || say(own.entered.way), ...own.entered.extras.map(textOf)];
  own.saving = true;
  draw();
  const { status } = await send(state.game, toSend, {
    label: label.filter(Boolean).join(" · "),
    after: own.seq,
  });
  own.saving = false;
  if (own !== draft || !root.isConnected) return;
  if (status === "dropped") draw();
  else go(linkTo(state.game), "replace");
}

// The screen

function title() {
  const { mending } = draft;
  return say(mending ? "mend_hand" : "hand_number", { hand: mending ?? state.score.hand });
}

function draw() {
  if (!root?.isConnected) return;
  const { form, entered, earlier } = draft;
  const toSend = lines();
  preview(toSend);
  const { points = {}, why = [], notes = [], refused, asked } = draft.preview ?? {};
  const isCurrent = asked === draft.asked;
  const back = () => {
    draft.entered = earlier.pop();
    draw();
  };
  const cannotSave = !toSend.length || draft.saving || Boolean(refused && isCurrent);
  show(
    root,
    h(
      ".view",
      { key: "view" },
      h("header.row", h("h1.grow", title()), ways()),
      refused && h("p.warning.foul", { role: "alert" }, refused),
      h(
        ".columns",
        h(
          "ol.panel.finish",
          { class: !(isCurrent && isWhole()) && "unsure" },
          rows(new Map(Object.entries(points))),
        ),
        h(
          ".stack",
          isWhole() && notes.map((note) => h("p.warning", note)),
          entered.extras.map(noted),
          h(".extras", form.extras.map(offer)),
          isWhole() && h("ul.why", why.map((line) => h("li", line))),
          form.delete && h("button.plain.foul", { onclick: () => save([form.delete]) }, say("delete_hand")),
        ),
      ),
    ),
    h(
      ".dock",
      keys(),
      h(
        ".row.actions",
        h("button", { key: "back", onclick: back, disabled: !earlier.length }, icon("erase"), say("back")),
        h(
          "button.grow",
          { key: "save", class: isWhole() && "primary", onclick: () => save(toSend), disabled: cannotSave },
          say("save"),
        ),
      ),
    ),
  );
  root.querySelector(".finish [aria-pressed=true].who")?.scrollIntoView({ block: "nearest" });
}

function ways() {
  const choose = (way) =>
    change((entered) => {
      if (way !== "points") entered.points.clear();
      if (!draft.mending) {
        entered.left.clear();
        entered.order = entered.order.slice(0, way === "points" ? 0 : 1);
      }
      entered.way = way;
      entered.at = nextToCount();
    });
  const tab = (way) =>
    h(
      "button",
      { key: way, "aria-pressed": way === draft.entered.way, onclick: () => choose(way) },
      say(way),
    );
  return draft.form.ways.length > 0 && h(".ways", draft.form.ways.map(tab));
}

/** Each placed name, with its place from 0. */
function places() {
  const found = new Map();
  finishers().forEach((name, at, order) => {
    found.set(name, at && draft.entered.tied.has(name) ? found.get(order[at - 1]) : at);
  });
  return found;
}

function rows(points) {
  const { form, entered } = draft;
  const [placed, isByOrder] = [places(), entered.way === "order"];
  const names = [...new Set([...(isByOrder ? placed.keys() : []), ...form.players])];
  const tie = (name, other) =>
    h(
      "button.tie",
      {
        key: `tie ${name}`,
        "aria-label": say("tie", { name, other }),
        "aria-pressed": entered.tied.has(name),
        onclick: () => change(({ tied }) => tied.delete(name) || tied.add(name)),
      },
      "=",
    );
  return names.map((name, at) => {
    const select = () => {
      entered.at = name;
      draw();
    };
    const typed = entered.way === "points" ? entered.points.get(name) : undefined;
    const gain = typed?.replace(".", decimalMark) || points.get(name) || "";
    const pressable = { key: `row ${name}`, "aria-pressed": name === entered.at, onclick: select };
    const isCounted = entered.way && !isByOrder;
    return h(
      "li.row",
      h(
        isCounted ? "button.plain.who" : "span.who",
        isCounted ? pressable : {},
        avatar(state.score.people, name),
        h("bdi", name),
        placed.has(name) && h("span.badge", form.places[placed.get(name)]),
        entered.left.has(name) && h("span.badge", icon("moves"), entered.left.get(name)),
      ),
      isByOrder && at > 0 && placed.has(name) && tie(name, names[at - 1]),
      h("b.gain", { class: typed ? "typed" : sign(gain) }, gain),
    );
  });
}

const readiness = () => say(draft.mending && !lines().length ? "what_is_wrong" : "ready");

function keys() {
  const { way, at } = draft.entered;
  if (!way) return h("h2", say("moves_decide"));
  if (at !== undefined) return way === "left" ? countKeys() : pointKeys();
  if (way === "points") return h("h2", readiness());
  return nameKeys((name) => change(() => place(name)));
}

function names(onpick, describe) {
  const { people } = state.score;
  const { players } = draft.form;
  const key = (name) => {
    const { badge, ...props } = describe(name);
    return h(
      "button",
      { key: `name ${name}`, "aria-label": name, onclick: () => onpick(name), ...props },
      avatar(people, name, badge),
      h("bdi", short(people, name)),
    );
  };
  const across = players.length > 4 ? Math.ceil(players.length / 2) : players.length;
  return h(".tiles", { vars: { across } }, players.map(key));
}

function nameKeys(onpick) {
  const { form, entered } = draft;
  const [placed, next] = [places(), entered.order.length];
  let question = next ? say("who_next", { place: form.places[next] }) : say("who_won");
  if (isWhole()) question = readiness();
  return [
    h("h2", { "aria-live": "polite" }, question),
    names(onpick, (name) => ({
      badge: form.places[placed.get(name)],
      "aria-pressed": placed.has(name),
      disabled: !inPlay().includes(name),
    })),
  ];
}

function pad(word, ...keys) {
  const name = draft.entered.at;
  const heading = h("h2", avatar(state.score.people, name), h("span", say(word, { name: short(state.score.people, name) })));
  return [heading, h(`.numbers.${draft.entered.way}`, keys)];
}

function key(text, edit, label) {
  return h("button", { key: label ?? text, "aria-label": label, onclick: () => change(edit) }, text);
}

function countKeys() {
  const counts = Array.from({ length: draft.form.most_cards + 1 }, (_, cards) => String(cards));
  const keys = counts.map((cards) => key(cards, () => count(cards)));
  return pad("how_many", keys, key("?", () => count("?"), say("unknown")));
}

/** A first digit takes the place of a figure from before. */
function pointKeys() {
  const retype = (edit) => (entered) => {
    entered.points.set(entered.at, edit(entered.points.get(entered.at) ?? ""));
    entered.typing = entered.at;
  };
  const isFresh = draft.entered.typing !== draft.entered.at;
  const digit = (text) => key(text.replace(".", decimalMark), retype((old) => (isFresh ? "" : old) + text));
  const flip = retype((old) => (old[0] === "-" ? old.slice(1) : `-${old.replace("+", "")}`));
  const next = (entered) => {
    const { players } = draft.form;
    entered.at = players[players.indexOf(entered.at) + 1];
  };
  return pad(
    "what_points",
    [..."1234567890."].map(digit),
    key("±", flip, say("sign")),
    key(icon("erase"), retype((old) => old.slice(0, -1)), say("erase")),
    key(say("next"), next),
  );
}

// What else the hand scored

const thingsNamed = (things) => listed(things.map((thing) => draft.form.things[thing]));

/** The draft keeps no words of its own, since the language may change under it. */
function textOf({ line, template, answers }) {
  const { entered, extras } = draft.form;
  const { text } = template ? extras.find((each) => each.line === template) : entered.extras.find((each) => each.line === line);
  return template ? fill(text, { ...answers, things: thingsNamed(answers.things ?? []) }) : text;
}

function noted(extra, at) {
  const text = textOf(extra);
  const remove = () => change(({ extras }) => extras.splice(at, 1));
  const button = { "aria-label": say("remove", { name: text }), onclick: remove };
  return h("p.row.noted", h("span.grow", text), h("button.plain", button, icon("close")));
}

function offer(extra) {
  const onclick = () => askAbout(extra);
  return h("button.pill", { key: extra.label, onclick }, icon("plus"), extra.label);
}

/** One question at a time, in a sheet. */
function askAbout({ label, questions, line, effect }) {
  const { form } = draft;
  const [asked, inLine, inText] = [Object.keys(questions), {}, {}];
  const content = h(".stack");
  const dialog = sheet(label, content);

  function answer(written, said) {
    const field = asked.shift();
    [inLine[field], inText[field]] = [written, said];
    if (asked.length) return next();
    dialog.close();
    change((entered) => {
      const { who } = inText;
      const isReplaced = (old) =>
        effect !== "adds" && old.effect === effect && (old.who === who || effect === "is_the_result");
      entered.extras = entered.extras.filter((old) => !isReplaced(old));
      entered.extras.push({ line: fill(line, inLine), template: line, answers: inText, who, effect });
      if (effect === "adds") return;
      for (const name of effect === "is_the_result" ? form.players : [who]) {
        drop(name);
        entered.left.delete(name);
        entered.points.delete(name);
      }
      entered.at = effect === "is_the_result" ? undefined : nextToCount();
    });
  }

  function things(chosen = []) {
    const said = thingsNamed(chosen);
    const thing = ([written, words]) =>
      h("button", { key: written, onclick: () => next(things([...chosen, written])) }, h("span", words));
    const onclick = () => answer(listOf(form, chosen), chosen);
    return [
      h(".things", Object.entries(form.things).map(thing)),
      h("button.primary", { onclick, disabled: !said }, said ? say("add_name", { name: said }) : say("add")),
    ];
  }

  function figure() {
    const input = h("input.grow", { "aria-label": questions.figure, inputmode: "decimal", required: true });
    const onsubmit = (event) => {
      event.preventDefault();
      answer(input.value, input.value);
    };
    return h("form.row", { onsubmit }, input, h("button.primary", { type: "submit" }, say("add")));
  }

  function person() {
    return names(
      (name) => answer(form.written[name], name),
      (name) => ({ disabled: name === inText.who }),
    );
  }

  function next(keys = ({ things, figure }[asked[0]] ?? person)()) {
    show(content, h("h3", questions[asked[0]]), keys);
    if (!content.contains(document.activeElement)) content.querySelector(":enabled").focus();
  }

  next();
}
