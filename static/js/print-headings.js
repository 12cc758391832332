// @ts-nocheck
// Safari prints a table's headings on its first page only, so there they are repeated among the rows.
(() => {
  const ROWS_BETWEEN = 15; // Fewer than fit on a page.
  const isSafari = () => CSS.supports("font: -apple-system-body");

  addEventListener("beforeprint", () => {
    if (!isSafari()) return;
    for (const table of document.querySelectorAll(".table")) {
      table.querySelectorAll("thead ~ tbody tr").forEach((row, number) => {
        if (!number || number % ROWS_BETWEEN) return;
        const headings = table.tHead.rows[0].cloneNode(true);
        headings.className = "repeated";
        row.before(headings);
      });
    }
  });
  addEventListener("afterprint", () => document.querySelectorAll("tr.repeated").forEach((row) => row.remove()));
})();
