// A game's state as the server pushes it, through sleep and a lost connection.

import { ask, locale, toast } from "./ui.js";

const RETRY_MS = 1500;
const QUIET_MS = 20000;
const shown = new Map();
let away = false;

/** Whether the game that is watched is out of reach. */
export const isAway = () => away;

export const gameUrl = (game) => `/api/games/${encodeURIComponent(game)}`;

/** The `seq` that the person has before them, if the game is being watched. */
export const seen = (game) => shown.get(game);

/** Call `onState` with the game now and whenever it changes. Returns what stops it. */
export function watch(game, onState) {
  let source;
  let timer;
  let latest;
  let complained;
  const later = (work, delay) => {
    clearTimeout(timer);
    timer = setTimeout(work, delay);
  };

  function connect() {
    disconnect();
    // A browser allows few connections to one host, and a hidden tab needs none.
    if (document.hidden) return;
    source = new EventSource(`${gameUrl(game)}/events?locale=${locale}`);
    later(connect, QUIET_MS);
    // The server's pulse tells a quiet table from a stream that has died in silence.
    source.addEventListener("pulse", () => later(connect, QUIET_MS));
    source.onmessage = ({ data }) => {
      later(connect, QUIET_MS);
      away = false;
      dispatchEvent(new Event("connected"));
      if (data === latest) return;
      const state = JSON.parse(data);
      [latest, complained] = [data, null];
      shown.set(game, state.seq);
      onState(state);
    };
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      disconnect();
      away = true;
      dispatchEvent(new Event("disconnected"));
      later(connect, RETRY_MS);
      // A stream is not told why it was refused.
      if (refused) ask(gameUrl(game)).catch(complain);
    };
  }

  function complain({ status, message }) {
    if (status && message !== complained) toast(message, "foul");
    if (status) complained = message;
  }

  function disconnect() {
    clearTimeout(timer);
    source?.close();
  }

  const wakings = ["visibilitychange", "online", "pageshow"];
  for (const name of wakings) addEventListener(name, connect);
  connect();
  return () => {
    for (const name of wakings) removeEventListener(name, connect);
    disconnect();
    shown.delete(game);
    away = false;
    dispatchEvent(new Event("disconnected"));
  };
}
