// The user's text reaches the document only as text and attributes, never as HTML.

export const byId = (id) => document.getElementById(id);

// Unlike `disabled`, this leaves the keyboard's focus on the button.
export const setAvailable = (id, available) => byId(id).setAttribute("aria-disabled", !available);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Word gives a line break as a vertical tab, and a picture or an equation as a placeholder.
export const readable = (text) => text.replaceAll("\v", "\n").replaceAll("\ufffc", "□");
