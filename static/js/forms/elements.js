// @ts-nocheck
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className, dir: "auto" });
  made.append(...children);
  return made;
}

export function button(label, action) {
  const made = Object.assign(element("button", "btn", label), { type: "button" });
  made.addEventListener("click", action);
  return made;
}
