// Making elements. Strings only ever become text nodes, so nobody's words can be markup.

export const byId = (id) => document.getElementById(id);

/** el("p.small", {hidden: true, "aria-label": "…"}, child, …) */
export function el(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const drawnFrom = new WeakMap();

/** Makes `parent` show `items`, leaving alone each child whose item has not changed. */
export function showEach(parent, items, draw) {
  const old = new Map([...parent.children].map((child) => [drawnFrom.get(child), child]));
  const children = items.map((item) => {
    const key = JSON.stringify(item);
    const child = old.get(key) ?? draw(item);
    old.delete(key);
    drawnFrom.set(child, key);
    return child;
  });
  for (const child of old.values()) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** A sheet that slides up over the page. It is removed when it closes. */
export function openSheet(title, ...children) {
  const close = el("button.close", { "aria-label": "Close", onclick: () => sheet.close() }, "✕");
  const body = el("div.sheet", {}, el("div.title", {}, el("h2", {}, title), close), ...children);
  const sheet = el("dialog", { "aria-label": title }, body);
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

let noticeTimer;

export function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), 6000);
}
