// Selects. One shows only what its message says is chosen, so no pick outlives its press.

import { screen } from "./connection.js";
import { el, openSheet } from "./dom.js";

export const MENU = { text: 3, user: 5, role: 6, mentionable: 7, channel: 8 };
const DIRECT = 1;

export const labelOf = (part) => [part.emoji?.name, part.label].filter(Boolean).join(" ");

export function optionsOf(menu) {
  if (menu.options) return menu.options;
  const kinds = menu.channel_types ?? [];
  const fits = ({ type }) => (kinds.length ? kinds.includes(type) : type !== DIRECT);
  const things = {
    [MENU.user]: screen.people,
    [MENU.role]: screen.roles,
    [MENU.mentionable]: [...screen.people, ...screen.roles],
    [MENU.channel]: screen.channels.filter(fits).map((c) => ({ ...c, name: `#${c.name}` })),
  }[menu.type];
  const chosen = (menu.default_values ?? []).map(({ id }) => String(id));
  return things.map(({ id, name }) => ({ label: name, value: id, default: chosen.includes(id) }));
}

export const defaultsOf = (menu) =>
  optionsOf(menu).flatMap((option) => (option.default ? [option.value] : []));

export function closedMenu(menu, chosen, properties) {
  const name = menu.placeholder || "Make a selection";
  const labels = optionsOf(menu)
    .filter(({ value }) => chosen.includes(value))
    .map(labelOf);
  const shown = labels.length ? el("span", {}, labels.join(", ")) : el("span.hint", {}, name);
  const role = { role: "combobox", "aria-haspopup": "listbox", "aria-label": name };
  return el("button.menu", { ...role, ...properties }, shown);
}

export function optionRow(label, description, properties) {
  const about = description && el("span.small", {}, description);
  return el("button", { role: "option", ...properties }, el("span", {}, label), about);
}

/** Calls `done(menu, values)` once. Returns a way to show it a newer form of the menu. */
export function openMenu(menu, done) {
  const list = el("div.options", { role: "listbox" });
  const hint = el("span.small");
  const confirm = el("button.button.primary", { onclick: () => finish(chosen()) }, "Select");
  const foot = el("div.foot", {}, hint, confirm);
  const sheet = openSheet(menu.placeholder || "Make a selection", list, foot);
  const toggled = new Map();

  const limits = () => [menu.min_values ?? 1, menu.max_values ?? 1];
  const chosen = () =>
    optionsOf(menu).flatMap((o) => ((toggled.get(o.value) ?? o.default) ? [o.value] : []));

  function finish(values) {
    if (!sheet.open) return;
    sheet.close();
    done(menu, values);
  }

  function tap(value) {
    const [least, most] = limits();
    const was = chosen().includes(value);
    if (most === 1) return finish(was && least === 0 ? [] : [value]);
    toggled.set(value, !was);
    mark();
  }

  function mark() {
    const [least, most] = limits();
    const values = chosen();
    for (const row of list.children) row.setAttribute("aria-selected", values.includes(row.value));
    hint.textContent = `${values.length} chosen. Pick ${least ? `${least} to` : "up to"} ${most}.`;
    confirm.disabled = values.length < least || values.length > most;
    foot.hidden = most === 1;
    list.setAttribute("aria-multiselectable", most > 1);
  }

  function draw() {
    const row = (o) =>
      optionRow(labelOf(o), o.description, { value: o.value, onclick: () => tap(o.value) });
    list.replaceChildren(...optionsOf(menu).map(row));
    mark();
  }

  draw();
  return (newer) => {
    if (!sheet.open || JSON.stringify(newer) === JSON.stringify(menu)) return;
    menu = newer;
    draw();
  };
}
