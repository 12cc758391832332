// A sheet covers the whole tablet. It lies outside the regions, so no push disturbs it.

const main = document.getElementById("main");
let opener = "";

export const openSheet = () => document.querySelector(".sheet:not([hidden])");

export function showSheet(sheet, from) {
  opener = from?.id ?? opener;
  main.hidden = true;
  sheet.hidden = false;
  sheet.querySelector("textarea, [tabindex], button").focus();
}

export function closeSheet() {
  const sheet = openSheet();
  if (!sheet) return;
  sheet.hidden = true;
  main.hidden = false;
  sheet.dispatchEvent(new Event("closed"));
  (document.getElementById(opener) ?? document.getElementById("stage")).focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-open]");
  if (button) {
    const sheet = document.getElementById(button.dataset.open);
    sheet.dispatchEvent(new CustomEvent("opening", { detail: button }));
    showSheet(sheet, button);
  }
  if (target.closest("[data-close]")) closeSheet();
});

addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
