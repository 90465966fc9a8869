// The page: keeps it showing the latest screen, without ever moving a control under a finger.

import { startComposer } from "./commands.js";
import { changes, here, look, screen, send } from "./connection.js";
import { byId, el, notify, showEach } from "./dom.js";
import { modalField, openForm } from "./forms.js";
import { openMenu } from "./menus.js";
import { drawMessage, partsOf } from "./messages.js";

const CHANNEL_SIGNS = { 0: "#", 1: "@" };
const NEAR_END_PX = 60;
const LONGEST_HOLD_MS = 2000;
const BOUNCE_MS = 350;

const log = byId("messages");
const pressed = new Map(); // Message id to the control whose answer is awaited.
let shownPlace = null;
let updateOpenMenu = () => {};
let hold = null;

/** The newest message that a person has had on screen in a channel. */
const lastRead = (place) => BigInt(sessionStorage.getItem(place) ?? 0);

function draw() {
  if (hold || !screen) return;
  const place = `${screen.person} ${screen.channel}`;
  const before = lastRead(place);
  const arrived = screen.messages.filter(({ id }) => BigInt(id) > before);
  if (arrived.length) sessionStorage.setItem(place, arrived.at(-1).id);
  const wasAtEnd = isAtEnd();
  drawHeader();
  drawMessages();
  updateOpenMenu();
  if (place !== shownPlace || wasAtEnd || arrived.some(({ asker }) => asker === screen.person)) {
    log.scrollTop = log.scrollHeight;
  } else if (arrived.length) {
    byId("newer").hidden = false;
  }
  if (place !== shownPlace) byId("channels").querySelector("[aria-selected=true]").scrollIntoView();
  shownPlace = place;
}

const isAtEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;

function drawHeader() {
  const unread = screen.calls.filter(
    ({ person, channel, id }) => BigInt(id) > lastRead(`${person} ${channel}`),
  );
  const badge = (count) =>
    count > 0 && el("span.badge", { title: "Unread mentions" }, String(count));
  const people = screen.people
    .filter(({ bot }) => !bot)
    .map(({ name }) => {
      return [name, name === screen.person, unread.filter(({ person }) => person === name).length];
    });
  showEach(byId("people"), people, ([person, isOn, count]) => {
    const onclick = () => look({ person });
    return el("button", { role: "radio", "aria-checked": isOn, onclick }, person, badge(count));
  });
  const channels = screen.channels.map(({ id, name, type }) => {
    const calls = unread.filter(
      ({ person, channel }) => person === screen.person && channel === id,
    );
    return [id, `${CHANNEL_SIGNS[type] ?? "↳"} ${name}`, id === screen.channel, calls.length];
  });
  showEach(byId("channels"), channels, ([channel, name, isOn, count]) => {
    const tab = { role: "tab", "aria-selected": isOn, onclick: () => look({ channel }) };
    return el("button", tab, el("span", {}, name), badge(count));
  });
}

function drawMessages() {
  const me = screen.people.find(({ name }) => name === screen.person);
  const messages = screen.messages.map((message) => ({
    ...message,
    place: here(),
    pressed: pressed.get(message.id),
    calling: message.pings.includes(me.id),
    thread: screen.channels.find(({ id }) => id === message.id),
  }));
  const top = log.scrollTop;
  showEach(log, messages, (message) =>
    drawMessage(message, {
      press: (button) => press(message, button),
      open: (menu) => open(message, menu),
      dismiss: () => send({ ...message.place, do: "dismiss", message: message.id }),
    }),
  );
  log.scrollTop = top;
  log.dataset.revision = screen.revision;
}

function open(message, menu) {
  const update = openMenu(menu, (latest, values) => press(message, latest, values));
  updateOpenMenu = () => {
    const parts = partsOf(screen.messages.find(({ id }) => id === message.id)?.components ?? []);
    update([...parts].find((part) => part.custom_id === menu.custom_id) ?? menu);
  };
}

/** As on Discord, the message's controls rest until the bot has answered. */
async function press(message, { custom_id, type }, values) {
  pressed.set(message.id, custom_id);
  draw();
  const { error } = await act({
    ...message.place,
    do: "press",
    message: message.id,
    custom_id,
    type,
    values,
  });
  pressed.delete(message.id);
  draw();
  if (error) notify(error);
}

let actionsInFlight = 0;

async function act(action) {
  log.setAttribute("aria-busy", ++actionsInFlight > 0);
  const answer = await send(action);
  await look();
  if (answer.form) {
    const { id: form, title, components } = answer.form;
    const { person, channel } = action;
    const submit = (answers) => act({ person, channel, do: "submit", form, answers });
    openForm(title, "Submit", components.map(modalField), submit);
  }
  log.setAttribute("aria-busy", --actionsInFlight > 0);
  return answer;
}

async function jump({ channel, message }) {
  await look({ channel });
  release();
  const target = byId(`message-${message}`);
  target?.scrollIntoView();
  target?.animate([{ background: "#5865f255" }, {}], 1500);
  if (screen.channel !== channel || (message && !target)) notify("That message is not there.");
}

// A control that is redrawn between the two halves of a tap would never get its click.
function holdFor(ms) {
  clearTimeout(hold);
  hold = setTimeout(release, ms);
}

function release() {
  clearTimeout(hold);
  hold = null;
  draw();
}

// The second half of a double click would land on the bot's next card, or on the menu just opened.
let lastClick = -Infinity;

function onClick(event) {
  const isBounce = event.detail > 1 && event.timeStamp - lastClick < BOUNCE_MS;
  if (isBounce && event.target.closest("main, dialog") && !event.target.matches("input")) {
    event.stopPropagation();
    event.preventDefault();
  }
  lastClick = event.timeStamp;
}

addEventListener("pointerdown", () => holdFor(LONGEST_HOLD_MS), true);
addEventListener("pointerup", () => holdFor(BOUNCE_MS), true); // On a touch screen, the click lags.
addEventListener("pointercancel", release, true);
addEventListener("click", onClick, true);
addEventListener("click", release);
log.onscroll = () => (byId("newer").hidden ||= isAtEnd());
byId("newer").onclick = () => (log.scrollTop = log.scrollHeight);
changes.addEventListener("screen", draw);
changes.addEventListener("jump", ({ detail }) => jump(detail));
startComposer(act);
look();
