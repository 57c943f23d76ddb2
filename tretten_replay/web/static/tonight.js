// Tonight: carry on with a game, or set the table for a new one.

import { avatar, seatsEditor } from "./seats.js";
import { ask, canRecord, go, h, icon, keptOverSwitch, linkTo, say, sheet, show, toast } from "./ui.js";

const RETRY_MS = 3000;

let halfSet; // gives the table that is being set
let kept = keptOverSwitch("table", () => halfSet?.());

/** `onGame` is told the latest game. */
export async function render(root, onGame) {
  const again = () => setTimeout(() => root.isConnected && render(root, onGame), RETRY_MS);
  const tonight = await ask("/api/tonight").catch((error) => {
    show(root, h(".view", h("p.warning", error.message)));
  });
  if (!tonight || !canRecord) again();
  if (tonight && kept) {
    const setting = await ask("/api/tonight/setting", { rules: kept.rules }).catch(() => tonight.setting);
    Object.assign(tonight, kept, { setting });
    kept = null;
  }
  if (!tonight || !root.isConnected) return;
  // A watcher who has just come in is here for the game.
  const [latest] = tonight.games;
  if (!canRecord && !location.hash && latest?.under_way) return go(linkTo(latest.game), "replace");
  const now = tonight.games.filter((game) => game.under_way).map(evening);
  const past = tonight.games.filter((game) => !game.under_way).map(evening);
  const check = async () => (await import("./quarrel.js")).openCheck(latest?.game);
  const heading = h(
    "header.row",
    h("h1.grow", say("tonight")),
    h("button.pill", { key: "check", onclick: check }, say("quarrel_check")),
  );
  if (canRecord) {
    const { panels, dock } = newTable(tonight);
    show(root, h(".view", heading, now, h(".columns", panels), past), dock);
  } else {
    const none = !now.length && h("p.quiet", say("no_game"));
    show(root, h(".view", { key: "view" }, heading, now, none, past));
  }
  onGame(latest?.game);
}

function evening({ game, title, hand, people, under_way }) {
  const heading = under_way ? say("under_way", { hand }) : say("last_time");
  const standing = ({ name, short, total }) =>
    h("span.row", avatar(people, name), h("bdi", short), h("b", total));
  return h(
    "a.panel.evening",
    { key: game, href: linkTo(game), class: under_way && "cloth" },
    h(".row", h("h2.grow", heading, title && h("small", title)), icon("next")),
    h(".wrap", [...people].sort((a, b) => a.rank - b.rank).slice(0, 4).map(standing)),
  );
}

function newTable({ games, players, people, lang, setting: last, presets, schemes, typed = "" }) {
  let setting = last;
  let asked;
  const going = games.find((game) => game.under_way);
  const start = h("button.grow", { class: !going && "primary", onclick: begin });
  start.append(say(going ? "start_new" : "start"));
  const seats = seatsEditor(players, people);
  const settings = h(".settings");
  seats.input.value = typed;
  halfSet = () => (settings.isConnected ? { players, rules: setting.rules, typed: seats.input.value } : null);

  async function begin() {
    seats.addTyped();
    start.disabled = true;
    const table = { players, rules: setting.rules, lang };
    // The same table again, after a reply that was lost, is the same game.
    if (asked?.table !== JSON.stringify(table)) {
      asked = { table: JSON.stringify(table), id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    }
    try {
      const { game } = await ask("/api/games", { ...table, id: asked.id });
      go(linkTo(game));
    } catch (error) {
      toast(players[1] ? error.message : say("too_few"), "foul");
      start.disabled = false;
    }
  }

  async function change(changes, dialog) {
    try {
      setting = await ask("/api/tonight/setting", { rules: setting.rules, ...changes });
      dialog.close();
      draw();
    } catch (error) {
      toast(error.message, "foul");
    }
  }

  function choose(field, choices) {
    return (question) => {
      const choice = ([name, words]) =>
        h(
          "button.choice",
          {
            "aria-pressed": name === setting[field],
            onclick: () => change({ [field]: name }, dialog),
          },
          words,
        );
      const dialog = sheet(question, Object.entries(choices).map(choice));
    };
  }

  function type(field, hint) {
    return (question) => {
      const input = h("input.grow", { "aria-label": question, value: setting.typed[field], autocomplete: "off", autofocus: true });
      const onsubmit = (event) => {
        event.preventDefault();
        change({ [field]: input.value }, dialog);
      };
      const save = h("button.primary", { type: "submit" }, say("save"));
      const dialog = sheet(question, h("p.quiet", hint), h("form.row", { onsubmit }, input, save));
    };
  }

  function draw() {
    const row = (key, answer, open) =>
      answer &&
      h(
        "button.plain",
        { key, onclick: () => open(say(key)) },
        h("span", h("small", say(key)), answer),
        icon("next"),
      );
    show(
      settings,
      row("rules_question", setting.plays, choose("preset", presets)),
      row("scoring_question", setting.scores, choose("scheme", schemes)),
      row("stake_question", setting.stake, type("stake", say("stake_hint"))),
      row("end_question", setting.ends, type("play_to", say("end_hint"))),
    );
  }

  draw();
  const hint = h("small", say("seats_hint"));
  const carryOn = going && h("a.button.primary.grow", { href: linkTo(going.game) }, say("carry_on"));
  return {
    panels: [
      h("section.panel", h("h2", say("who_plays"), hint), seats.element),
      h("section.panel", settings),
    ],
    dock: h(".dock", h(".row.actions", start, carryOn)),
  };
}
