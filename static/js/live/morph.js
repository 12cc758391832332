// @ts-nocheck
// Makes an element like another by changing only what differs. A move changes a few cards of the
// board, and an old tablet takes far longer to lay out and paint a whole new one.

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const sameElement = old instanceof Element && old.nodeName === fresh.nodeName && old.id === fresh.id;
  if (!sameElement || old.childNodes.length !== fresh.childNodes.length) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  olds.forEach((child, index) => morph(child, freshes[index]));
}
