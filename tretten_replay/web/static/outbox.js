// What is entered waits here until the server has stored it. An entry keeps its id however often
// it is sent, and by whichever tab, so the server stores it once.

import { gameUrl, isAway, seen } from "./live.js";
import { HEADERS, h, icon, locale, say, sheet, show, toast } from "./ui.js";

const PATIENCE_MS = 2000; // before an entry is shown as waiting
const TIMEOUT_MS = 12000;
const RETRY_MS = 1500;
const STEP_MS = 300000; // by then every screen has seen it
// A key for each entry, since tabs that rewrote one list would lose each other's.
const ENTRY = "tretten.entry.";
const PASSED = "tretten.passed.";
// Tabs see each other's writes late, so one sends at a time: the one that was used last.
const SENDER = "tretten.sender";
const LEASE_MS = TIMEOUT_MS + 2 * RETRY_MS;

const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
const tab = newId();

const bar = h(".unsaved", { role: "status" });
const callers = new Map();
let sending = false;
let trouble; // why the last try failed
let failures = 0;
let retry;
let asking; // the sheet that is open, with what it is about
let putOff; // what a sheet was closed on without an answer

/**
 * Resolves to `{status, said, seq}`, where the status is "stored", "dropped" or "waiting".
 * `after` is the `seq` that the lines were made for, if not the latest that was seen.
 */
export function send(game, lines, { label, after = seen(game) ?? 0 } = {}) {
  const [line, ...more] = [lines].flat();
  const last = waiting(game).at(-1);
  if (line === "undo" && last && last.line !== "undo") return Promise.resolve(withdraw(last));
  if (!entries().length) forgetOldSteps();
  const id = newId();
  const entry = {
    ...{ id, game, line, more, after, answer: [] },
    label: label ?? (line === "undo" ? say("undo") : [line, ...more].join(" · ")),
    order: (entries().at(-1)?.order ?? 0) + 1,
    waited: entries(game).some((each) => each.waited),
  };
  try {
    write(ENTRY + id, entry);
  } catch {
    toast(say("cannot_keep"), "foul");
    return Promise.resolve({ status: "dropped" });
  }
  const outcome = new Promise((resolve) => callers.set(id, resolve));
  setTimeout(() => {
    if (!read(ENTRY + id)?.held) tell(id, "waiting");
    draw();
  }, PATIENCE_MS);
  if (entry.waited) tell(id, "waiting");
  takeOver();
  return outcome;
}

/** A game's entries that are not stored yet, oldest first. The window hears "outbox" of a change. */
export const waiting = (game) => entries(game).filter((entry) => !entry.withdrawn);

const read = (key) => JSON.parse(localStorage.getItem(key));
const write = (key, value) => localStorage.setItem(key, JSON.stringify(value));

function entries(game) {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(ENTRY))
    .map(read)
    .filter((entry) => entry && (!game || entry.game === game))
    .map((entry) => (isOwnDoing(entry) ? { ...entry, held: null } : entry))
    .sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
}

/** A conflict with what another tab turns out to have sent is none, and the entry is sent again. */
const isOwnDoing = (entry) => entry.held?.between && afterOf(entry) !== entry.held.after;

function change({ id }, changes) {
  const entry = read(ENTRY + id);
  if (entry) write(ENTRY + id, { ...entry, ...changes });
}

function tell(id, status, reply) {
  callers.get(id)?.({ ...reply, status });
  callers.delete(id);
}

function remove({ id }, status = "dropped", reply = {}) {
  localStorage.removeItem(ENTRY + id);
  tell(id, status, reply);
}

/** One that has left the phone may be stored, or on its way, so it is stored and then undone. */
function withdraw(entry) {
  if (entry.tried && !entry.held) change(entry, { withdrawn: true });
  else remove(entry);
  tell(entry.id, "dropped");
  toast(say("withdrawn", { line: entry.label }));
  takeOver();
  return { status: "dropped" };
}

// An entry goes after this phone's own, and after what the person has let pass. Each such step
// has a key of its own, so that a tab which is behind cannot set another back.
const stepKey = (game, seq) => `${PASSED}${seq}.${game}`;

function afterOf({ game, after }) {
  let seq = after;
  for (let step = read(stepKey(game, seq)); step; step = read(stepKey(game, seq))) seq = step.to;
  return seq;
}

function pass(game, from, to) {
  if (to > from) write(stepKey(game, from), { to, at: Date.now() });
}

function forgetOldSteps() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PASSED) && Date.now() - read(key)?.at > STEP_MS) localStorage.removeItem(key);
  }
}

function next() {
  const all = entries();
  return all.find((entry) => !entry.held && entry === all.find(({ game }) => game === entry.game));
}

function isSender() {
  const [sender = tab, since] = read(SENDER) ?? [];
  return sender === tab || Math.abs(Date.now() - since) > LEASE_MS;
}

const claim = () => write(SENDER, [tab, Date.now()]);

function takeOver() {
  if (!document.hidden && entries().length) claim();
  flush();
}

async function flush() {
  draw();
  if (sending) return;
  sending = true;
  try {
    for (let entry = next(); entry && isSender(); entry = next()) {
      claim();
      trouble = await deliver(entry);
      failures = trouble ? failures + 1 : 0;
      if (trouble) break;
      draw();
    }
    for (const entry of trouble && isSender() ? entries() : []) {
      if (entry.held) continue;
      change(entry, { waited: true });
      tell(entry.id, "waiting");
    }
  } finally {
    sending = false;
    clearTimeout(retry);
    if (next()) retry = setTimeout(flush, Math.min(200 * failures || RETRY_MS, RETRY_MS));
    else trouble = null;
    draw();
  }
}

/** Gives the trouble, if it must be tried again later. */
async function deliver(sent) {
  const { id, game, line, more, answer, waited } = sent;
  change(sent, { tried: true });
  const after = afterOf(sent);
  const { status, reply } = await post(game, { id, after, line, more, answer, waited });
  if (!reply || ![200, 404, 409, 413, 422].includes(status)) return reply?.detail ?? say("away");
  const isStored = status === 200 && !reply.question;
  if (isStored || reply.still_fits) pass(game, after, reply.seq);
  const entry = read(ENTRY + id);
  if (!entry || !isSender()) {
    if (isStored) tell(id, "stored", reply);
  } else if (isStored) stored(entry, reply);
  else if (entry.withdrawn) remove(entry);
  else if (reply.still_fits) return;
  else if (reply.question || reply.between || !callers.has(id) || entries(game).length > 1) {
    change(entry, { held: { ...reply, after, locale } });
  } else {
    remove(entry);
    toast(say("not_recorded", { cause: reply.detail }), "foul");
  }
}

function stored(entry, reply) {
  if (entry.withdrawn) {
    const undo = { id: `${entry.id}.undo`, line: "undo", more: [], answer: [], after: reply.seq };
    write(ENTRY + undo.id, { ...entry, ...undo, withdrawn: false, label: say("undo") });
  } else if (reply.findings.length && !entry.answer.length) {
    toast(say("open_finding", { finding: reply.findings[0] }), "foul");
  } else if (entry.line === "undo") toast(reply.said);
  remove(entry, "stored", reply);
}

async function post(game, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(`${gameUrl(game)}/lines`, {
      method: "POST",
      headers: HEADERS,
      body: JSON.stringify(body),
      signal: stop.signal,
    });
    return { status: response.status, reply: await response.json() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

const listOf = (lines) => h("ol.lines", lines.map((line) => h("li", line)));
const labelOf = ({ withdrawn, label }) => h(withdrawn ? "del" : "span", label);

function draw() {
  const all = entries();
  const held = all.find((entry) => entry.held);
  const about = held && JSON.stringify([held.id, held.held]);
  if (asking && asking.about !== about) closeSheet();
  if (held && !asking && about !== putOff) openSheet(held, about);
  const late = all.some((entry) => entry.waited || !callers.has(entry.id)) ? all : [];
  const cause = held ? say("needs_answer") : (trouble ?? say("saving"));
  const shown = JSON.stringify(late.length ? [late.map((e) => [e.id, e.withdrawn]), cause] : isAway());
  if (shown === draw.shown) return;
  draw.shown = shown;
  if (late.length) show(bar, summary(late, cause, held));
  else show(bar, isAway() && h("p", say("away")));
  dispatchEvent(new Event("outbox"));
}

function summary(late, cause, held) {
  const last = late.findLast((entry) => !entry.withdrawn);
  const open = () => {
    putOff = null;
    if (held) draw();
    else sheet(say("unsaved"), h("p", say("kept_here")), listOf(entries().map(labelOf)));
  };
  return [
    h(
      "button.plain.summary",
      { key: "list", onclick: open },
      h("b.count", late.length),
      h("span.latest", h("b", say("unsaved")), labelOf(late.at(-1))),
      h("small", cause),
    ),
    last &&
      last.line !== "undo" &&
      h(
        "button",
        { key: "undo", "aria-label": say("undo_unsaved"), onclick: () => send(last.game, "undo") },
        icon("undo"),
      ),
  ];
}

function closeSheet() {
  const { dialog } = asking;
  asking = null;
  dialog.close();
}

/** Why the entry is held, and what can be done: the recorder's question, a conflict or a refusal. */
function openSheet(entry, about) {
  const { question, between, detail, seq } = entry.held;
  const mine = waiting(entry.game);
  const choice = (selector, label, act) => {
    const onclick = () => {
      closeSheet();
      act();
      takeOver();
    };
    return h(selector, { onclick }, label);
  };
  const drop = (label) => choice("button", label, () => remove(entry));
  const dropping = [
    drop(mine[1] ? say("drop_one", { line: entry.label }) : say("drop_mine")),
    mine[1] && choice("button", say("drop_all"), () => mine.map((each) => remove(each))),
  ];
  let dialog;
  if (question) {
    const answer = (key) => change(entry, { held: null, answer: [...entry.answer, key] });
    const choices = question.choices.map(({ key, label }) => choice("button", label, () => answer(key)));
    dialog = sheet(entry.label, h("p.asked", question.text), h(".choices", choices, drop(say("typo"))));
  } else if (between) {
    const add = () => {
      for (const each of entries(entry.game)) change(each, { after: seq, held: null, answer: [] });
    };
    dialog = sheet(
      detail,
      h(
        ".both",
        h("section", h("h3", say("theirs")), listOf(between)),
        h("section", h("h3", say("mine")), listOf(mine.map(labelOf))),
      ),
      // An undo would now take back what is theirs.
      h(".choices", dropping, entry.line !== "undo" && choice("button", say("add_mine"), add)),
    );
  } else {
    const why = h("p.asked", say("not_recorded", { cause: detail }));
    dialog = sheet(entry.label, why, h(".choices", dropping));
  }
  // It rises under a thumb that is on its way to the next key.
  const buttons = dialog.querySelector(".choices").style;
  buttons.pointerEvents = "none";
  setTimeout(() => buttons.removeProperty("pointer-events"), 400);
  asking = { dialog, about };
  dialog.addEventListener("close", () => {
    if (asking?.dialog !== dialog) return;
    [asking, putOff] = [null, about];
    tell(entry.id, "waiting");
    draw();
  });
}

document.head.append(h("link", { rel: "stylesheet", href: "/static/outbox.css" }));
document.getElementById("notices").append(bar);
for (const name of ["focus", "visibilitychange"]) addEventListener(name, takeOver);
for (const name of ["connected", "online"]) addEventListener(name, flush);
addEventListener("disconnected", draw);
addEventListener("storage", ({ key }) => {
  if (key?.startsWith(ENTRY) && !read(key)) tell(key.slice(ENTRY.length), "waiting");
  // Not at once: the tab that wrote an entry is about to send it.
  clearTimeout(retry);
  retry = setTimeout(flush, RETRY_MS);
  draw();
});
addEventListener("pagehide", () => isSender() && localStorage.removeItem(SENDER));
// What was asked in another language is asked again.
for (const entry of entries()) if (entry.held && entry.held.locale !== locale) change(entry, { held: null });
takeOver();
