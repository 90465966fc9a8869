// Discord's own Markdown, which is not CommonMark: lines break, __ underlines and -# is small print.

import { changes, screen } from "./connection.js";
import { el } from "./dom.js";

const MESSAGE_LINK = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/;
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

const wrap = (kind) => (match) => el(kind, {}, inline(match[1]));
const named = (things, id) => things.find((thing) => thing.id === id)?.name ?? "unknown";

const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/(``?)([^]+?)\1/y, (match) => el("code", {}, match[2])],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|([^]+?)\|\|/y, (match) => el("span.spoiler", { tabIndex: 0 }, inline(match[1]))],
  [/<@!?(\d+)>/y, (match) => el("span.mention", {}, `@${named(screen.people, match[1])}`)],
  [/<@&(\d+)>/y, (match) => el("span.mention", {}, `@${named(screen.roles, match[1])}`)],
  [/<#(\d+)>/y, (match) => channelLink(match[1])],
  [/<(\/[\w -]+):\d+>/y, (match) => commandLink(match[1])],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (match) => time(Number(match[1]), match[2] ?? "f")],
  [/\[((?:\\.|[^\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (m) => link("a", m[2], inline(m[1]))],
  [/<(https?:\/\/[^\s>]+)>|(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y, (m) => bareLink(m[1] ?? m[2])],
];

const BLOCKS = [
  [/```(?:\w*\n)?([^]*?)\n?```\n?/y, (match) => el("pre", {}, match[1])],
  [/(#{1,3}) +(.+)\n?/y, (match) => el(`h${match[1].length}`, {}, inline(match[2]))],
  [/-# +(.+)\n?/y, wrap("p.small")],
  [/>>> ([^]+)/y, (match) => el("blockquote", {}, markdown(match[1]))],
  [/(?:> .*\n?)+/y, (match) => el("blockquote", {}, markdown(match[0].replace(/^> /gm, "")))],
  [/( *)[-*] +(.+)\n?/y, (match) => listItem("•", match[2], match[1])],
  [/( *)(\d+\.) +(.+)\n?/y, (match) => listItem(match[2], match[3], match[1])],
  [/(.+?)(?:\n|$|(?=```))/y, wrap("p")],
  [/\n/y, () => el("p", {}, el("br"))],
];

export const markdown = (text) => el("div.text", {}, parse(text, BLOCKS));
const inline = (text) => parse(text, INLINE);

function parse(text, rules) {
  const parts = [];
  for (let at = 0; at < text.length;) {
    const [length, part] = firstMatch(text, at, rules);
    if (typeof part === "string" && typeof parts.at(-1) === "string")
      parts.push(parts.pop() + part);
    else parts.push(part);
    at += length;
  }
  return parts;
}

function firstMatch(text, at, rules) {
  for (const [pattern, draw] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return [match[0].length, draw(match)];
  }
  return [1, text[at]];
}

function listItem(marker, text, indent) {
  return el(indent ? "p.item.nested" : "p.item", { "data-marker": marker }, inline(text));
}

/** A link to a channel or message jumps there. Any other opens in a new tab. */
export function link(kind, url, ...children) {
  const [, channel, message] = url.match(MESSAGE_LINK) ?? [];
  const href = /^https?:/.test(url) ? url : null;
  const anchor = el(kind, { href, target: "_blank", rel: "noreferrer" }, ...children);
  if (channel) anchor.onclick = announce("jump", { channel, message });
  return anchor;
}

export function channelLink(id, kind = "a.mention", ...children) {
  const label = children.length ? children : [`#${named(screen.channels, id)}`];
  return link(kind, `https://discord.com/channels/@me/${id}`, ...label);
}

function bareLink(url) {
  const [, channel] = url.match(MESSAGE_LINK) ?? [];
  if (!channel) return link("a", url, url);
  return link("a.mention", url, `#${named(screen.channels, channel)} ›`);
}

function commandLink(name) {
  return el("a.mention", { href: "#", onclick: announce("command", name) }, name);
}

function announce(type, detail) {
  return (event) => {
    event.preventDefault();
    changes.dispatchEvent(new CustomEvent(type, { detail }));
  };
}

function time(seconds, style) {
  if (style === "R") return el("time", { "data-at": seconds }, fromNow(seconds));
  return el("time", {}, new Date(seconds * 1000).toLocaleString("en-GB", TIME_STYLES[style]));
}

function fromNow(seconds) {
  const gap = seconds - Date.now() / 1000;
  const [unit, size] = Object.entries(UNITS).find(([, n]) => Math.abs(gap) >= n) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(gap / size), unit);
}

setInterval(() => {
  for (const each of document.querySelectorAll("time[data-at]")) {
    each.firstChild.data = fromNow(Number(each.dataset.at));
  }
}, 1000);
