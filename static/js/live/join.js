// A scanned code needs no tap. Opening the link alone changes nothing, so a preview cannot join.
document.querySelector("[data-send-at-once]")?.submit();
