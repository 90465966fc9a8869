// Forms: the bot's own, and the one in which a command's options are filled in.

import { el, openSheet } from "./dom.js";
import { markdown } from "./markdown.js";
import { closedMenu, defaultsOf, openMenu, optionsOf } from "./menus.js";

const LARGEST_FILE = 10 * 2 ** 20;
const PART = { row: 1, input: 4, text: 10, label: 18, upload: 19, radios: 21, ticks: 22, tick: 23 };

// A field is {key, element, read}. `read` gives its answer, or throws what is wrong with it.

/** Stays open, with what was typed, until `submit(answers)` resolves to no error. */
export function openForm(title, verb, fields, submit) {
  const problem = el("p.problem", { role: "alert" });
  const button = el("button.button.primary", { type: "submit" }, verb);
  const form = el(
    "form.fields",
    {},
    el(
      "div.stack",
      {},
      fields.map((field) => field.element),
    ),
    el("div.foot", {}, problem, button),
  );
  const sheet = openSheet(title, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.disabled) return;
    button.disabled = true;
    try {
      const answers = {};
      for (const { key, read } of fields) if (key) answers[key] = await read();
      const { error } = await submit(answers);
      if (error) throw new Error(error);
      sheet.close();
    } catch (error) {
      problem.textContent = error.message;
      button.disabled = false;
    }
  };
}

export function labelled(label, description, isRequired, ...controls) {
  const star = isRequired && el("span.problem", { "aria-hidden": true }, " *");
  const about = description && el("span.small", {}, description);
  return el("div.field", {}, el("strong", {}, label, star), about, ...controls);
}

export function menuControl(menu) {
  const element = el("div");
  let chosen = defaultsOf(menu);
  const open = () => {
    const options = optionsOf(menu).map((o) => ({ ...o, default: chosen.includes(o.value) }));
    openMenu({ ...menu, options }, (_, values) => draw(values));
  };
  const draw = (values) => {
    chosen = values;
    element.replaceChildren(closedMenu(menu, chosen, { onclick: open }));
  };
  draw(chosen);
  const read = () => {
    if (menu.required && !chosen.length) throw new Error(`Still to do: ${menu.placeholder}`);
    return chosen;
  };
  return { element, read };
}

export function fileControl(label, required, multiple) {
  const element = el("input", { type: "file", "aria-label": label, required, multiple });
  return { element, read: () => Promise.all([...element.files].map(upload)) };
}

function upload(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over Discord's limit of 10 MB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** The field for one part of a modal. */
export function modalField(part) {
  if (part.type === PART.text) return { element: markdown(part.content) };
  const inner = part.type === PART.row ? part.components[0] : part.component;
  const label = part.label ?? inner.label;
  const required = inner.type !== PART.tick && (inner.required ?? true);
  const { element, read } = modalControl(inner, label, required);
  return {
    key: inner.custom_id,
    element: labelled(label, part.description, required, element),
    read,
  };
}

function modalControl(part, label, required) {
  if (part.type === PART.upload) return fileControl(label, required, part.max_values > 1);
  if (part.type === PART.tick) {
    const element = el("input", { type: "checkbox", "aria-label": label, checked: part.default });
    return { element, read: () => element.checked };
  }
  if (part.type === PART.input) {
    const { value, placeholder, min_length: minLength, max_length: maxLength } = part;
    const properties = { "aria-label": label, value, placeholder, minLength, maxLength, required };
    const element = el(part.style === 2 ? "textarea" : "input", properties);
    return { element, read: () => element.value };
  }
  const most = part.type === PART.ticks ? part.options.length : 1;
  const { element, read } = menuControl({
    placeholder: label,
    max_values: most,
    ...part,
    required,
  });
  return { element, read: part.type === PART.radios ? () => read()[0] ?? null : read };
}
