// A scanned code needs no tap. Opening the link alone changes nothing, so a preview cannot join.
document.querySelector("[data-send-at-once]")?.submit();

// After Back, joining again takes up the same request, and leaves no second one on the console.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "went_back", value: "yes" });
  document.querySelector(".join-form").append(field);
});
