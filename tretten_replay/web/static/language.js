// The switch. The server remembers the choice in a cookie, and the page is loaded anew.

import { h, languages, locale, say, sheet, toast } from "./ui.js";

const TIMEOUT_MS = 5000;

document.getElementById("language").addEventListener("click", () => {
  async function choose(code) {
    if (code === locale) return dialog.close();
    // With no server a reload would leave no page to go on entering in.
    const reply = await fetch(`/?locale=${code}`, { signal: AbortSignal.timeout?.(TIMEOUT_MS) }).catch(() => null);
    if (!reply) return toast(say("unreachable"), "foul");
    dispatchEvent(new Event("switching"));
    location.reload();
  }

  const choice = ([code, name]) =>
    h("button.choice", { lang: code, "aria-pressed": code === locale, onclick: () => choose(code) }, name);
  const dialog = sheet(say("language"), Object.entries(languages).map(choice));
});
