// @ts-nocheck
// Filtering and ticking a class list. Only ticked rows and changes are sent back to the server.

const MOST_SHOWN = 300;
const form = document.getElementById("ticked");
const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFD").replace(/[\p{M}'’‘ʼʻ`´]/gu, "").toLowerCase();

let lines = [];
let changes = [];
const ticked = () => lines.filter(({ box }) => box.checked);
const factsIn = (value) => JSON.parse(value).slice(0, 5).join("\n");

// Ticks, and who a row is, outlast a change of columns for as long as the row's name stays the same.
function readLines(keepTicks) {
  const before = keepTicks ? lines : [];
  const declined = new Set(keepTicks ? changes.filter(({ box }) => box.defaultChecked && !box.checked).map(({ child }) => child) : []);
  changes = [...document.querySelectorAll("#changes tbody tr")].map((row) => {
    const [box, child] = [row.querySelector("input"), row.dataset.child];
    if (declined.has(child)) box.checked = false;
    return { row, box, child, facts: factsIn(row.dataset.row) };
  });
  lines = [...(byId("all-rows")?.content.querySelectorAll("input") ?? [])].map((box, place) => {
    const [name, legalName, id, grade, teacher] = JSON.parse(box.value);
    const [row, old] = [box.closest("tr"), before[place]];
    const line = { box, row, who: row.querySelector("select"), name, grade, teacher, facts: factsIn(box.value), words: folded(`${name} ${legalName} ${id}`) };
    if (old?.name === name) {
      box.checked = old.box.checked;
      if (old.answer !== undefined) answer(line, old.answer);
    }
    return line;
  });
  byId("finish").hidden = !lines.length && !changes.length;
  if (lines.length) filter();
  count();
}

// Says which known child a row is, or none with "". Only that child takes its grade and teacher.
function answer(line, child) {
  const option = [...(line.who?.options ?? [])].find(({ dataset }) => dataset.child === child);
  if (!option) return;
  line.answer = child;
  line.box.value = line.who.value = option.value;
  for (const change of changes.filter(({ facts }) => facts === line.facts)) {
    change.box.checked = change.child === child;
    if (change.box.checked) change.row.hidden = false;
  }
}

function filter() {
  const [grade, teacher] = [byId("only-grade").value, byId("only-teacher").value];
  const sought = folded(byId("only-name").value).split(/[\s,]+/);
  const wantsLeftOut = Boolean(byId("only-left-out")?.checked);
  let [matches, total] = [0, 0];
  for (const line of lines) {
    const isInView = "leftOut" in line.row.dataset ? wantsLeftOut || line.box.checked : !wantsLeftOut;
    total += isInView;
    const isMatch =
      isInView && (!grade || line.grade === grade) && (!teacher || line.teacher === teacher) && sought.every((word) => line.words.includes(word));
    line.row.hidden = !isMatch || ++matches > MOST_SHOWN;
  }
  byId("rows").replaceChildren(...lines.filter(({ row, box }) => box.checked || !row.hidden).map(({ row }) => row));
  const advice = matches > MOST_SHOWN || !matches ? " Change the filters to see others." : "";
  byId("shown").textContent = `Showing ${Math.min(matches, MOST_SHOWN)} of ${total}.${advice}`;
}

function count() {
  const names = ticked().map(({ name }) => name);
  const isTooMany = names.length > form.dataset.most;
  const updates = changes.filter(({ box }) => box.checked).length;
  byId("add").disabled = !names.length || isTooMany;
  byId("only-update").hidden = byId("only-update").disabled = !updates || names.length > 0;
  if (byId("changes")) byId("changes").hidden = changes.every(({ row }) => row.hidden);
  showAges();
  if (isTooMany) byId("count").textContent = `${names.length} checked. You can add up to ${form.dataset.most} at once.`;
  else byId("count").textContent = names.length ? `${names.length} checked: ${names.join(", ")}` : "Check the children to add.";
  if (updates) byId("count").append(`${names.length && !isTooMany ? "." : ""} ${updates} ${updates > 1 ? "get" : "gets"} a new grade or teacher.`);
  const unasked = ticked().filter(({ who, answer }) => who?.closest("[data-asks]") && !who.selectedIndex && answer === undefined);
  byId("doubts").hidden = !unasked.length;
  byId("doubted").textContent = unasked.map(({ name }) => name).join(", ");
  const shown = lines.filter(({ row }) => !row.hidden);
  if (shown.length) byId("tick-shown").textContent = shown.every(({ box }) => box.checked) ? "Uncheck all shown" : "Check all shown";
}

// The options are in order of age, and the youngest checked child decides.
function showAges() {
  const [fromGrades, ...bands] = byId("id_age_band")?.options ?? [];
  if (!fromGrades) return;
  const youngest = bands.find(({ value }) => ticked().some(({ row }) => row.dataset.ages === value));
  fromGrades.text = fromGrades.text.split(":")[0] + (youngest ? `: ${youngest.text}` : "");
}

form.addEventListener("input", ({ target }) => {
  if (target.id.startsWith("only-")) filter();
  const line = lines.find(({ who }) => who === target);
  if (line) {
    answer(line, target.selectedOptions[0].dataset.child);
    line.box.checked = true;
  }
  const change = changes.find(({ box }) => box === target && box.checked);
  const itsLine = change && lines.find(({ facts }) => facts === change.facts);
  if (itsLine) answer(itsLine, change.child);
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
