// What every screen is built from. Text only ever goes in as text.

const { words, canRecord, languages } = JSON.parse(document.body.dataset.page);
export { canRecord, languages };

export const locale = document.documentElement.lang;
export const decimalMark = new Intl.NumberFormat(locale).format(0.5)[1];
export const listed = (items) => new Intl.ListFormat(locale, { type: "unit" }).format(items);
/** The server is asked in the page's language, which need not be the browser's. */
export const HEADERS = { "Accept-Language": locale, "Content-Type": "application/json" };

// What a translation may ask of an argument, as in text/translation.py.
const GRAMMAR = {
  capital: (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(locale)),
  possessive(owner) {
    const isLikeS = words.like_s.split(" ").some((end) => owner.toLowerCase().endsWith(end));
    return say(isLikeS ? "possessive_after_s" : "possessive", { owner, owner_ending_in_s: owner });
  },
};

/** A template from the server, with its `{name}` places filled. */
export function fill(template, args = {}) {
  return template.replace(/\{(\w+)(?::(capital|possessive))?\}/g, (place, key, form) => {
    const text = String(args[key] ?? place);
    return form ? GRAMMAR[form](text) : text;
  });
}

/** A fixed label, by its key in `views/phone/words.py`. */
export function say(key, args) {
  return fill(words[key], args);
}

/**
 * `h("button.primary", {onclick, "aria-pressed": true}, "text", child)`. The properties may be left
 * out. `vars` sets custom properties for the style sheet, and `key` lets `show` find it again.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const props = children[0]?.constructor === Object ? children.shift() : {};
  const { vars = {}, key, class: more, ...attributes } = props;
  element.className = [...classes, more].filter(Boolean).join(" ");
  if (tag === "button") element.type = "button";
  if (key !== undefined) element.dataset.key = key;
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

function nodes(children) {
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  // Without this selector, phones draw a suit as an emoji.
  const asText = (text) => text.replace(/([♠♥♣♦])[\ufe0e\ufe0f]*/g, "$1\ufe0e");
  return present.map((child) => (child instanceof Node ? child : asText(String(child))));
}

/**
 * Replace what `root` holds. Whatever has a `key` keeps the focus and where it is scrolled to.
 * A focus that has nowhere to stay goes to `root`, if that can take it.
 */
export function show(root, ...children) {
  const keyed = () => [...root.querySelectorAll("[data-key]")];
  const hadFocus = root.contains(document.activeElement);
  const focused = hadFocus && document.activeElement.dataset.key;
  const scrolled = new Map(keyed().map((old) => [old.dataset.key, [old.scrollLeft, old.scrollTop]]));
  root.replaceChildren(...nodes(children));
  for (const element of keyed()) {
    const [left, top] = scrolled.get(element.dataset.key) ?? [];
    if (left || top) element.scrollTo(left, top);
    if (element.dataset.key === focused) element.focus({ preventScroll: true });
  }
  if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
}

/** One of the drawings in the page's template. */
export function icon(name) {
  return document.getElementById("icons").content.querySelector(`[data-icon=${name}]`).cloneNode(true);
}

/** Slide a sheet up from the bottom. It is a `<dialog>`: `close()` it, or listen for `close`. */
export function sheet(title, ...children) {
  const close = () => dialog.close();
  const { key } = document.activeElement.dataset;
  // What opened it may have been drawn anew meanwhile, and then the browser has lost the place.
  const onclose = () => {
    dialog.remove();
    if (document.activeElement !== document.body) return;
    const opener = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    (opener ?? document.querySelector("main")).focus({ preventScroll: true });
  };
  const dialog = h(
    "dialog.sheet",
    {
      "aria-label": title,
      onclick: (event) => event.target === dialog && close(),
      onclose,
    },
    h(
      "header",
      h("h2", title),
      h("button.plain", { "aria-label": say("close"), onclick: close }, icon("close")),
    ),
    h(".content", children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

let fading;

/** Say something for a moment. `kind` may be "foul". */
export function toast(text, kind) {
  const place = document.getElementById("toast");
  // Under an open sheet it would be neither seen nor heard.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(place);
  place.closest("dialog")?.addEventListener("close", () => document.body.append(place));
  show(place, h("p", { class: kind }, text));
  clearTimeout(fading);
  fading = setTimeout(() => show(place), 2500 + 50 * text.length);
}

/** The server's JSON, by POST if there is a body. An error's message is fit to show. */
export async function ask(url, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const reply = await fetch(url, { headers: HEADERS, ...post }).catch(() => null);
  const data = await reply?.json().catch(() => null);
  if (reply?.ok && data) return data;
  const cause = typeof data?.detail === "string" ? data.detail : say("unreachable");
  throw Object.assign(new Error(cause), { status: reply?.status });
}

/**
 * Another language is another page. What `give` gave as the last one was left is returned, once.
 * It gives what is half entered, as JSON can hold it.
 */
export function keptOverSwitch(name, give) {
  const key = `tretten.kept.${name}`;
  const kept = JSON.parse(sessionStorage.getItem(key));
  sessionStorage.removeItem(key);
  addEventListener("switching", () => sessionStorage.setItem(key, JSON.stringify(give() ?? null)));
  return kept;
}

/** The address of a game's screen: "", "result" or "moves". */
export function linkTo(game, screen) {
  return `#/g/${encodeURIComponent(game)}${screen ? `/${screen}` : ""}`;
}

/** Change screens at once, so that the next tap cannot land on the old one. */
export function go(link, how = "assign") {
  location[how](link);
  dispatchEvent(new Event("hashchange"));
}
