// @ts-nocheck
// Shows, while attendance is edited, the minutes that AttendanceForm will settle on.
(() => {
  const form = document.querySelector("[data-attendance]");
  const length = form.elements.minutes;

  function proposal(row, status) {
    if (status === "present") return length.value;
    if (status === "absent" || status === "not-expected") return "0";
    // What the clock measured is in doubt once the length is corrected.
    const { measuredLength = length.value } = form.dataset;
    return measuredLength === length.value ? (row.dataset.part ?? "") : "";
  }

  function follow(row, edited) {
    const box = row.querySelector("[type=number]");
    const proposed = row.querySelector("[name^=proposed-]");
    const status = row.querySelector(":checked")?.value;
    box.required = status === "late" || status === "left-early";
    if (edited === box) {
      proposed.value = "";
    } else if (box.value === "" || box.value === proposed.value) {
      box.value = proposed.value = proposal(row, status);
    }
  }

  function offerReasons() {
    for (const row of form.querySelectorAll(".attendance")) {
      row.querySelector(".reason").hidden = !row.querySelector("[value=absent]:checked");
    }
  }

  offerReasons();
  form.addEventListener("input", ({ target }) => {
    offerReasons();
    for (const row of form.querySelectorAll(".attendance")) {
      if (target === length || row.contains(target)) follow(row, target);
    }
  });
})();
