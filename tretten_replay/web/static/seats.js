// How people are shown, and who sits where: at a new table, and as they come and go.

import { h, icon, say, show, toast } from "./ui.js";

/** A person's initials, or some other `text`, in the colour of their place among `people`. */
export function avatar(people, name, text) {
  const at = people.findIndex((person) => person.name === name);
  const vars = { own: `var(--colour-${at % 8})` };
  return h("span.avatar", { "aria-hidden": true, class: text && "place", vars }, text ?? people[at]?.initials);
}

/** As much of a name as fits on a key. */
export const short = (people, name) => people.find((each) => each.name === name)?.short ?? name;

export const sign = (figure) => ({ "+": "good", "-": "foul" })[figure[0]];

/** It changes `seats` in place. */
export function seatsEditor(seats, known) {
  const people = new Set([...seats, ...known]);
  const list = h(".stack", { tabindex: -1 });
  const input = h("input.grow", {
    "aria-label": say("new_name"),
    placeholder: say("new_name"),
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "next",
  });

  function change(...splice) {
    seats.splice(...splice);
    draw();
  }

  function addTyped() {
    for (const part of input.value.normalize().split(",")) {
      const typed = part.trim().replace(/\s+/g, " ");
      const same = [...people].find((each) => each.toLowerCase() === typed.toLowerCase());
      const name = people.has(typed) ? typed : (same ?? typed);
      if (seats.includes(name)) toast(say("seated_already", { name }));
      else if (name) change(seats.length, 0, name);
      if (name) people.add(name);
    }
    input.value = "";
  }

  function seat(name, at) {
    const button = (word, drawing, onclick, disabled) =>
      h(
        "button.plain",
        { key: `${word} ${name}`, "aria-label": say(word, { name }), onclick, disabled },
        icon(drawing),
      );
    return h(
      "li.row",
      h("span.avatar", { "aria-hidden": true, vars: { own: `var(--colour-${at % 8})` } }, at + 1),
      h("bdi.grow", name),
      button("move_up", "up", () => change(at - 1, 2, name, seats[at - 1]), at === 0),
      button("remove", "close", () => change(at, 1)),
    );
  }

  function offer(name) {
    const onclick = () => change(seats.length, 0, name);
    const label = say("add_name", { name });
    return h("button.pill", { "aria-label": label, onclick }, icon("plus"), h("bdi", name));
  }

  function draw() {
    const others = [...people].filter((name) => !seats.includes(name));
    show(
      list,
      seats.length > 0 && h("ol.seats", seats.map(seat)),
      others.length > 0 && h(".wrap.known", { key: "known" }, others.map(offer)),
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    addTyped();
    input.focus();
  }

  draw();
  const form = h("form.row", { onsubmit }, input, h("button", { type: "submit" }, say("add")));
  // `addTyped` is for a name that was typed and never added.
  return { element: h(".stack", list, form), input, addTyped };
}
