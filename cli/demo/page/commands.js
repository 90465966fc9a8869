// Slash commands: picked from the list, or typed whole, as in /duel challenge opponent:bob.

import { changes, here, screen, send } from "./connection.js";
import { byId, el, notify } from "./dom.js";
import { fileControl, labelled, menuControl, openForm } from "./forms.js";
import { MENU, optionRow, optionsOf } from "./menus.js";

const OPTION = { integer: 4, boolean: 5, number: 10, file: 11 };
const NAMING = { 6: MENU.user, 7: MENU.channel, 8: MENU.role, 9: MENU.mentionable };
const BOOLEANS = [
  { label: "True", value: true },
  { label: "False", value: false },
];
const plain = (text) => String(text).toLowerCase().replace(/^[@#]/, "");

/** `act(action)` sends a command and shows its answer. */
export function startComposer(act) {
  const typed = byId("typed");
  const list = byId("commands");

  function suggest() {
    const row = (command) =>
      optionRow(`/${command.name}`, command.about, { onclick: () => choose(command, {}, true) });
    list.replaceChildren(...matching(typed.value).map(row));
    list.hidden = !typed.value || !list.children.length;
  }

  function clear() {
    typed.value = "";
    list.hidden = true;
  }

  async function choose(command, texts, wantsForm) {
    const [options, line] = [command.options ?? [], typed.value];
    const action = { ...here(), do: "command", name: command.name };
    const values = Object.fromEntries(
      options.filter(({ name }) => name in texts).map((o) => [o.name, valueOf(o, texts[o.name])]),
    );
    const isLacking = ({ name, required }) =>
      (required || name in texts) && values[name] === undefined;
    clear();
    if (options.some((option) => wantsForm || isLacking(option))) {
      return askForOptions(command, action, values, act);
    }
    const { error } = await act({ ...action, options: values });
    if (error) {
      typed.value ||= line;
      notify(error);
    }
  }

  function run(line, wantsForm) {
    const [command, texts] = parse(line);
    const [nearest] = matching(line);
    if (command) choose(command, texts, wantsForm);
    else if (nearest) choose(nearest, {}, true);
    else notify("The bot reads only its commands, and that is not one here. Type / to list them.");
  }

  typed.oninput = suggest;
  typed.addEventListener("keydown", ({ key }) => key === "Escape" && clear());
  byId("slash").onclick = () => {
    typed.value = list.hidden ? "/" : "";
    suggest();
  };
  byId("messages").addEventListener("click", () => (list.hidden = true));
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) run(typed.value, false);
  };
  changes.addEventListener("command", ({ detail }) => run(detail, true));
}

function matching(line) {
  const wanted = line.trim().toLowerCase().replace(/^\//, "");
  const starts = (command) => command.name.startsWith(wanted);
  const found = (screen?.commands ?? []).filter((command) => command.name.includes(wanted));
  return found.sort((a, b) => starts(b) - starts(a));
}

/** The command that a line names, and the text given for each option. */
function parse(line) {
  const words = `${line.trim().replace(/^\//, "")} `;
  const command = screen.commands.find(({ name }) => words.toLowerCase().startsWith(`${name} `));
  if (!command) return [];
  const names = (command.options ?? []).map(({ name }) => name);
  const marks = new RegExp(` (${names.join("|")}):`);
  const [unnamed, ...pairs] = words.slice(command.name.length).split(marks);
  const texts = unnamed.trim() && names.length ? { [names[0]]: unnamed.trim() } : {};
  for (let at = 0; at < pairs.length; at += 2) texts[pairs[at]] = pairs[at + 1].trim();
  return [command, texts];
}

function choicesOf(option) {
  if (option.type === OPTION.boolean) return BOOLEANS;
  if (option.type in NAMING) return optionsOf({ ...option, type: NAMING[option.type] });
  if (!option.choices?.length) return null;
  return option.choices.map(({ name, value }) => ({ label: name, value: String(value) }));
}

/** Undefined if the text cannot fill this option, which the form then asks for. */
function valueOf(option, text) {
  if (option.type === OPTION.file || !text) return undefined;
  const isMeant = ({ label, value }) => [plain(label), plain(value)].includes(plain(text));
  const choices = choicesOf(option);
  return choices ? choices.find(isMeant)?.value : text;
}

function askForOptions(command, action, given, act) {
  const filled = (answers) =>
    Object.fromEntries(answers.filter(([, value]) => value !== undefined));
  const suggest = async (focused, text) => {
    const others = fields.filter(({ option }) => option.type !== OPTION.file);
    const options = { ...filled(others.map(({ key, peek }) => [key, peek()])), [focused]: text };
    return (await send({ ...action, options, focused })).choices ?? [];
  };
  const fields = command.options.map((option) => {
    const { element, read, peek } = optionControl(option, given[option.name], suggest);
    const shown = labelled(option.name, option.description, option.required, element);
    return { key: option.name, option, element: shown, read, peek };
  });
  openForm(`/${command.name}`, "Send", fields, (options) => act({ ...action, options }));
}

/** As a field, with `peek` for its answer so far. */
function optionControl(option, given, suggest) {
  if (option.type === OPTION.file) {
    const { element, read } = fileControl(option.name, option.required, false);
    return { element, read: async () => (await read())[0] };
  }
  const choices = choicesOf(option);
  if (!choices) return textControl(option, given, suggest);
  const { element, read } = menuControl({
    placeholder: `Choose ${option.name}`,
    min_values: option.required ? 1 : 0,
    options: choices.map((choice) => ({ ...choice, default: choice.value === given })),
  });
  return { element, read: () => read()[0], peek: () => read()[0] };
}

function textControl(option, value, suggest) {
  const { name, required, min_length: minLength, max_length: maxLength } = option;
  const input = el("input", {
    "aria-label": name,
    autocomplete: "off",
    value,
    required,
    minLength,
    maxLength,
  });
  if (option.type === OPTION.integer || option.type === OPTION.number) {
    const step = option.type === OPTION.integer ? 1 : "any";
    Object.assign(input, {
      type: "number",
      step,
      min: option.min_value ?? "",
      max: option.max_value ?? "",
    });
  }
  const list = el("div.options.suggestions", {
    role: "listbox",
    "aria-label": `Suggestions for ${name}`,
  });
  let picked = null;
  let asked = 0;

  function pick(choice) {
    asked++;
    picked = String(choice.value);
    input.value = input.type === "number" ? picked : choice.name;
    list.replaceChildren();
  }

  async function offer() {
    const turn = ++asked;
    const choices = await suggest(name, input.value);
    const row = (choice) => optionRow(choice.name, null, { onclick: () => pick(choice) });
    if (turn === asked) list.replaceChildren(...choices.map(row));
  }

  if (option.autocomplete) {
    input.onfocus = () => picked ?? offer();
    input.oninput = () => {
      picked = null;
      offer();
    };
  }
  const read = () => picked ?? (input.value || undefined);
  return { element: el("div", {}, input, list), read, peek: read };
}
