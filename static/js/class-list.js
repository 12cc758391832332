// @ts-nocheck
// Filtering and ticking a class list. Only ticked rows are sent back to the server.

const MOST_SHOWN = 300;
const form = document.getElementById("ticked");
const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFD").replace(/[\p{M}'’‘ʼʻ`´]/gu, "").toLowerCase();

let lines = [];
const ticked = () => lines.filter(({ box }) => box.checked);

// Ticks, and who a row is, outlast a change of columns for as long as the row's name stays the same.
function readLines(keepTicks) {
  const before = keepTicks ? lines : [];
  lines = [...(byId("all-rows")?.content.querySelectorAll("input") ?? [])].map((box, place) => {
    const [name, legalName, id, grade, teacher] = JSON.parse(box.value);
    const [row, old] = [box.closest("tr"), before[place]];
    const who = row.querySelector("select");
    if (old?.name === name) {
      box.checked = old.box.checked;
      const answer = [...(who?.options ?? [])].find(({ dataset }) => dataset.child === old.answer);
      if (answer) box.value = who.value = answer.value;
    }
    return { box, row, who, answer: old?.name === name ? old.answer : undefined, name, grade, teacher, words: folded(`${name} ${legalName} ${id}`) };
  });
  byId("finish").hidden = !lines.length;
  if (lines.length) filter();
  count();
}

function filter() {
  const [grade, teacher] = [byId("only-grade").value, byId("only-teacher").value];
  const sought = folded(byId("only-name").value).split(/[\s,]+/);
  let matches = 0;
  for (const line of lines) {
    const isMatch =
      (!grade || line.grade === grade) && (!teacher || line.teacher === teacher) && sought.every((word) => line.words.includes(word));
    line.row.hidden = !isMatch || ++matches > MOST_SHOWN;
  }
  byId("rows").replaceChildren(...lines.filter(({ row, box }) => box.checked || !row.hidden).map(({ row }) => row));
  const advice = matches > MOST_SHOWN || !matches ? " Change the filters to see others." : "";
  byId("shown").textContent = `Showing ${Math.min(matches, MOST_SHOWN)} of ${lines.length}.${advice}`;
}

function count() {
  const names = ticked().map(({ name }) => name);
  const isTooMany = names.length > form.dataset.most;
  form.querySelector(".go").disabled = !names.length || isTooMany;
  if (isTooMany) byId("count").textContent = `${names.length} checked. You can add up to ${form.dataset.most} at once.`;
  else byId("count").textContent = names.length ? `${names.length} checked: ${names.join(", ")}` : "Check at least one child.";
  const unasked = ticked().filter(({ who, answer }) => who?.closest("[data-asks]") && !who.selectedIndex && answer === undefined);
  byId("doubts").hidden = !unasked.length;
  byId("doubted").textContent = unasked.map(({ name }) => name).join(", ");
  const shown = lines.filter(({ row }) => !row.hidden);
  if (shown.length) byId("tick-shown").textContent = shown.every(({ box }) => box.checked) ? "Uncheck all shown" : "Check all shown";
}

form.addEventListener("input", ({ target }) => {
  if (target.id.startsWith("only-")) filter();
  const line = lines.find(({ who }) => who === target);
  if (line) {
    line.answer = target.selectedOptions[0].dataset.child;
    Object.assign(line.box, { value: target.value, checked: true });
  }
  count();
});

form.addEventListener("click", ({ target }) => {
  if (target.id !== "tick-shown") return;
  const shown = lines.filter(({ row }) => !row.hidden);
  const tick = !shown.every(({ box }) => box.checked);
  for (const { box } of shown) box.checked = tick;
  count();
});

// Enter in the search box must not make the group.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "only-name") event.preventDefault();
});

// The list is the file or the pasted rows, whichever came last.
byId("source").addEventListener("input", ({ target }) => {
  byId(target.type === "file" ? "id_pasted" : "id_file").value = "";
  byId("unread").hidden = true;
});

document.addEventListener("htmx:afterSwap", ({ detail }) => readLines(detail.requestConfig.elt.id !== "source"));
for (const type of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(type, () => (byId("unread").hidden = false));
}
readLines(false);
