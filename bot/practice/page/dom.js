// Text only ever enters the page as text nodes, so nothing that anyone types is read as HTML.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const byId = (id) => document.getElementById(id);
