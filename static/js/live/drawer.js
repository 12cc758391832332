// @ts-nocheck
// The panel that slides over the console. htmx fills it; the console behind it stays usable.

import { restoreDrafts } from "./fields.js";
import { sender, toast } from "./live.js";

const drawer = document.getElementById("drawer");
const body = document.getElementById("drawer-body");
let address = "";
let opener = "";

// A failure is reported through `htmx:sendError`, below.
export const openDrawer = (url) => htmx.ajax("GET", url, { target: body }).catch(() => {});
export const reloadDrawer = () => openDrawer(address);

export function closeDrawer() {
  if (drawer.hidden) return;
  drawer.hidden = true;
  body.replaceChildren();
  document.getElementById(opener)?.focus();
}

body.addEventListener("htmx:afterSwap", ({ detail }) => {
  for (const { dataset } of detail.target.querySelectorAll("[data-on-show]")) {
    sender.deliver({ ...dataset, do: dataset.onShow });
  }
  if (detail.target !== body) return; // A part that keeps itself up to date.
  address = detail.xhr.responseURL;
  if (drawer.hidden) opener = document.activeElement.id;
  drawer.hidden = false;
  restoreDrafts();
  (body.querySelector("[data-focus]") ?? drawer).focus();
});

drawer.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) closeDrawer();
  const question = document.getElementById(target.dataset.asksFirst);
  if (!question) return;
  question.hidden = false;
  question.focus();
});
// A form with no address of its own only gathers the data for an action.
drawer.addEventListener("submit", (event) => event.target.hasAttribute("action") || event.preventDefault());
addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());
addEventListener("htmx:sendError", ({ detail }) => {
  if (detail.target === body) toast(document.getElementById("toast").dataset.notSent);
});
