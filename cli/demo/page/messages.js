// Drawing a message, plain or Components V2, as Discord does on a phone.

import { el, openSheet } from "./dom.js";
import { channelLink, link, markdown } from "./markdown.js";
import { MENU, closedMenu, defaultsOf, labelOf } from "./menus.js";

const BUTTON_STYLES = [null, "primary", "secondary", "success", "danger"];

export function* partsOf(components) {
  for (const part of components) {
    yield part;
    yield* partsOf([...(part.components ?? []), ...(part.accessory ? [part.accessory] : [])]);
  }
}

/** `on` has press(part), open(menu) and dismiss(). */
export function drawMessage(message, on) {
  const isLayout = message.components.some((part) => part.type !== 1);
  const loose = isLayout ? [] : message.files;
  const pictures = loose.filter((file) => file.width);
  const clock = new Date(message.time).toLocaleTimeString("en-GB", { timeStyle: "short" });
  const body = el(
    "div.body",
    {},
    el(
      "p.author",
      {},
      el("strong", {}, "Warherald"),
      el("span.tag", {}, "APP"),
      el("small", {}, clock),
    ),
    message.thinking && el("p.thinking", {}, "Warherald is thinking…"),
    message.content && markdown(message.content),
    pictures.length > 0 && gallery(pictures.map((file) => picture(file, file.description))),
    loose.filter((file) => !file.width).map(download),
    message.components.map((part) => drawPart(part, message, on)),
    message.thread && threadLink(message.thread),
    message.private && privateNote(on),
  );
  const cause = message.command && [
    `${message.asker} used `,
    el("span.mention", {}, `/${message.command}`),
  ];
  const busy = Boolean(message.pressed || message.thinking);
  const article = el(
    "article",
    { id: `message-${message.id}`, "aria-busy": busy },
    cause && el("p.cause.small", {}, cause),
    el("div.avatar", { "aria-hidden": true }, "W"),
    body,
  );
  article.classList.toggle("private", message.private);
  article.classList.toggle("calling", message.calling);
  return article;
}

function drawPart(part, message, on) {
  const draw = (child) => drawPart(child, message, on);
  const fileAt = ({ url }) => message.files.find((file) => file.url === url);
  const disabled = Boolean(part.disabled || message.pressed);
  if (Object.values(MENU).includes(part.type)) {
    return closedMenu(part, defaultsOf(part), { disabled, onclick: () => on.open(part) });
  }
  switch (part.type) {
    case 1:
      return el("div.row", {}, part.components.map(draw));
    case 2:
      return button(part, disabled, message.pressed === part.custom_id, on);
    case 9:
      return el(
        "div.section",
        {},
        el("div.stack", {}, part.components.map(draw)),
        draw(part.accessory),
      );
    case 10:
      return markdown(part.content);
    case 11:
      return el("div.thumbnail", {}, picture(fileAt(part.media), part.description));
    case 12:
      return gallery(part.items.map((item) => picture(fileAt(item.media), item.description)));
    case 13:
      return download(fileAt(part.file));
    case 14:
      return el(part.divider === false ? "hr.blank" : "hr");
    case 17:
      return container(part, part.components.map(draw));
    default:
      return el("p.small", {}, `The demo cannot show a component of type ${part.type}.`);
  }
}

function button(part, disabled, isPressed, on) {
  if (part.url && !part.disabled)
    return link("a.button.secondary.outward", part.url, labelOf(part));
  const kind = `button.button.${BUTTON_STYLES[part.style] ?? "secondary"}`;
  const drawn = el(kind, { disabled, onclick: () => on.press(part) }, labelOf(part));
  drawn.classList.toggle("pressed", isPressed && disabled && !part.disabled);
  return drawn;
}

function container(part, children) {
  const drawn = el("div.container.stack", {}, children);
  if (Number.isInteger(part.accent_color)) {
    drawn.style.borderLeft = `4px solid #${part.accent_color.toString(16).padStart(6, "0")}`;
  }
  return drawn;
}

const gallery = (pictures) => el(`div.gallery.of-${pictures.length}`, {}, pictures);

function picture(file, description) {
  if (!file) return el("p.small", {}, description || "A picture from the web");
  const { path: src, width, height } = file;
  const alt = description || file.filename;
  const enlarge = () => openSheet(file.filename, el("div.enlarged", {}, el("img", { src, alt })));
  return el("img", { src, alt, width, height, onclick: enlarge });
}

function download(file) {
  const name = el("a", { href: file.path, download: file.filename }, file.filename);
  return el("div.file", {}, name, el("span.small", {}, `${(file.size / 1024).toFixed(2)} KB`));
}

function threadLink({ id, name, count }) {
  const size = count === 1 ? "1 message" : `${count} messages`;
  return channelLink(id, "a.thread", el("strong", {}, name), el("span", {}, `Thread · ${size} ›`));
}

function privateNote(on) {
  const dismiss = el("button.plain", { onclick: on.dismiss }, "Dismiss message");
  return el("p.small", {}, "Only you can see this · ", dismiss);
}
