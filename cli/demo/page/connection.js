// The page's only link to the demo: it follows one person's screen, and sends what they do.

import { byId } from "./dom.js";

const RETRY_MS = 500;
const TRIES = 4;
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** The latest screen, as cli/demo/screen.py makes it. */
export let screen = null;
export const changes = new EventTarget();

const viewer = new URLSearchParams(location.hash.slice(1));
let following = new AbortController();
let waiting = [];

/** Resolves once the screen is no older than this call. `wanted` may name a person or channel. */
export function look(wanted = {}) {
  for (const [name, value] of Object.entries(wanted)) viewer.set(name, value);
  following.abort();
  following = new AbortController();
  follow(following.signal);
  return new Promise((resolve) => waiting.push(resolve));
}

async function follow(signal) {
  let seen = -1;
  while (!signal.aborted) {
    const next = await fetchScreen(seen, signal);
    if (signal.aborted) return;
    byId("offline").hidden = Boolean(next);
    seen = next?.revision ?? -1;
    if (next) {
      screen = next;
      viewer.set("channel", screen.channel);
      if (location.hash !== `#${viewer}`) history.replaceState(null, "", `#${viewer}`);
      changes.dispatchEvent(new Event("screen"));
    }
    for (const resolve of waiting.splice(0)) resolve();
    if (!next) await pause(RETRY_MS);
  }
}

async function fetchScreen(seen, signal) {
  try {
    const response = await fetch(`screen?${viewer}&seen=${seen}`, { signal });
    if (response.ok) return await response.json();
    for (const name of [...viewer.keys()]) viewer.delete(name); // The address was mistyped.
  } catch {
    // The demo has stopped, or this request has been replaced by a newer one.
  }
  return null;
}

/** Who is acting, and where. Taken when a control is drawn, so that it acts for whoever saw it. */
export const here = () => ({ person: screen.person, channel: screen.channel });

/** Resolves to the bot's answer, or to {error}. The id makes it safe to try again. */
export async function send(action) {
  const body = JSON.stringify({ id: crypto.randomUUID(), ...action });
  for (let tried = 0; tried < TRIES; tried++) {
    try {
      const response = await fetch("act", { method: "POST", body });
      return response.ok ? await response.json() : { error: await response.text() };
    } catch {
      await pause(RETRY_MS);
    }
  }
  return { error: "That did not reach the demo. Is it still running?" };
}
