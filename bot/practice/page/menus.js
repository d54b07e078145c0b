// Discord's select menus, on a message or in a form.
import { make } from "./dom.js";

const KINDS = { 3: "string", 5: "user", 6: "role", 7: "mentionable", 8: "channel" };

export const isMenu = (component) => component.type in KINDS;

export function menu(component, view) {
  const kind = KINDS[component.type];
  const current = (component.default_values ?? []).map(({ id }) => view.names[id]?.slice(1));
  const entry = (name) => ({ label: kind === "channel" ? `#${name}` : `@${name}`, value: name, default: current.includes(name) });
  const entries = kind === "string" ? component.options : view.mentionables[kind].map(entry);
  const multiple = component.max_values > 1;
  const prompt = component.placeholder || "Choose…";
  const select = make(
    "select",
    { multiple, disabled: Boolean(component.disabled) },
    !multiple && make("option", { value: "" }, prompt),
    entries.map((each) => make("option", { value: each.value, defaultSelected: Boolean(each.default) }, each.label)),
  );
  const chosen = () => ({ kind, values: [...select.selectedOptions].map((option) => option.value).filter(Boolean) });
  const reset = () => [...select.options].forEach((option) => (option.selected = option.defaultSelected));
  return { select, prompt, chosen, reset };
}
