// Takes a staff page off the screen when its sign-in ends, without losing what was being typed.
// It needs no markup or style sheet, because the Django admin loads it too.
(() => {
  const SIGNED_IN = "circledeck:signed-in";
  const SIGNED_OUT = "circledeck:signed-out";
  const TYPING = "circledeck:typing";
  const CHECK_EVERY = 30_000;
  const CHECK_EVERY_NEAR_THE_END = 3_000;
  const WARN_FOR = 60_000;

  let facilitator = null;
  let deadline = Infinity;
  let checkedAt = 0;
  let active = false;
  let leaving = false;

  // Unsaved typing waits in this tab's sessionStorage. sign-in.js marks it as interrupted.

  const touched = new WeakSet();
  const here = () => location.pathname + location.search;
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const isText = (field) => !isTick(field) && !field.options;
  const valueOf = (field) => (isTick(field) ? field.checked : field.value);

  function servedValue(field) {
    if (isTick(field)) return field.defaultChecked;
    if (isText(field)) return field.defaultValue;
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  }

  function keepableFields() {
    return [...document.querySelectorAll("input, select, textarea")].filter(
      (field) =>
        !["password", "hidden", "file", "submit", "search"].includes(field.type) &&
        !field.closest("[data-keeps-own-draft]"),
    );
  }

  // Hidden fields say whose record a form is about, so words never move to another child's.
  function identity(field) {
    if (!field.form) return null;
    const hidden = field.form.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken])");
    const about = [field.form.getAttribute("action"), ...[...hidden].map((input) => input.value)];
    return JSON.stringify([about, field.id, field.name, isTick(field) && field.value]);
  }

  function keepTyping() {
    const fields = keepableFields()
      .filter((field) =>
        field.form?.querySelector(".errorlist")
          ? valueOf(field)
          : touched.has(field) && valueOf(field) !== servedValue(field),
      )
      .map((field) => ({
        identity: identity(field),
        text: isText(field),
        served: servedValue(field),
        typed: valueOf(field),
      }));
    if (!fields.length) return;
    sessionStorage.setItem(TYPING, JSON.stringify({ facilitator, page: here(), fields }));
  }

  function putTypingBack(kept) {
    const fields = keepableFields();
    const homeless = [];
    for (const { identity: wanted, text, served, typed } of kept.fields) {
      const field = wanted && fields.find((each) => identity(each) === wanted);
      if (field && valueOf(field) === typed) continue;
      // If the field has changed on the server meanwhile, neither version may win silently.
      if (field && (valueOf(field) === served || !valueOf(field))) {
        field[isTick(field) ? "checked" : "value"] = typed;
        field.closest("details")?.setAttribute("open", "");
        field.dispatchEvent(new Event("input", { bubbles: true }));
      } else if (text && typed) {
        homeless.push(typed);
      }
    }
    const notice = element("div", "What you were typing is back. Check it, and save it if needed.");
    notice.className = "notice";
    notice.setAttribute("role", "status");
    if (homeless.length) {
      const words = element("p", homeless.join("\n\n"), { whiteSpace: "pre-wrap" });
      words.dir = "auto";
      const folded = element("details", "");
      folded.append(element("summary", "Show what you typed before you were signed out"), words);
      notice.replaceChildren(folded);
    }
    (document.querySelector("main") ?? document.body).prepend(notice);
  }

  function welcomeBack() {
    localStorage.setItem(SIGNED_IN, `${facilitator} ${Date.now()}`);
    const kept = JSON.parse(sessionStorage.getItem(TYPING));
    if (!kept?.interrupted) return;
    if (kept.facilitator !== facilitator || kept.page === here()) sessionStorage.removeItem(TYPING);
    if (kept.facilitator === facilitator && kept.page === here()) putTypingBack(kept);
  }

  // The sign-in

  function element(tag, text, style = {}) {
    const made = document.createElement(tag);
    made.textContent = text;
    Object.assign(made.style, style);
    return made;
  }

  const banner = element("p", "", {
    position: "fixed",
    inset: "auto 0 0",
    zIndex: 1000,
    margin: 0,
    padding: "18px",
    background: "#22303a",
    color: "#fff",
    font: "700 1.1rem ui-rounded, system-ui, sans-serif",
    textAlign: "center",
  });
  banner.setAttribute("role", "alert");

  function show({ page, message = "" }) {
    document.body.style.display = page ? "" : "none";
    if (!message) return banner.remove();
    if (banner.textContent !== message) banner.textContent = message;
    if (!banner.isConnected) document.documentElement.append(banner);
  }

  function leave() {
    if (leaving) return;
    leaving = true;
    show({ page: false });
    document.title = "Circledeck";
    try {
      keepTyping();
    } finally {
      location.replace(`/sign-in/?next=${encodeURIComponent(here())}`);
    }
  }

  async function check() {
    const method = active ? "POST" : "GET";
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
    const headers = { "HX-Request": "true", "X-CSRFToken": token };
    checkedAt = Date.now();
    active = false;
    let status;
    try {
      const response = await fetch("/still-here/", { method, headers });
      if (response.status === 401) return leave();
      status = await response.json();
    } catch {
      return; // The server is out of reach, so the last deadline stands.
    }
    deadline = Date.now() + status.secondsLeft * 1000;
    if (facilitator === null) {
      facilitator = status.facilitator;
      welcomeBack();
    } else if (facilitator !== status.facilitator) {
      leave();
    }
  }

  // Compares clock times, because timers stand still while a laptop sleeps.
  function tick() {
    if (leaving) return;
    const left = deadline - Date.now();
    const pause = left < WARN_FOR ? CHECK_EVERY_NEAR_THE_END : CHECK_EVERY;
    if (Date.now() - checkedAt >= pause) check();
    if (left <= 0) {
      show({ page: false, message: "This page is hidden until Circledeck can check your sign-in." });
    } else if (left < WARN_FOR) {
      show({ page: true, message: "You will be signed out in a minute. Tap or type to stay." });
    } else {
      show({ page: true });
    }
  }

  function noteActivity(event) {
    if (event.type === "input") touched.add(event.target);
    const urgent = !active && deadline - Date.now() < WARN_FOR;
    active = true;
    if (urgent) check();
  }

  for (const type of ["input", "keydown", "pointerdown", "wheel"]) {
    addEventListener(type, noteActivity, { capture: true, passive: true });
  }
  addEventListener("submit", (event) => {
    if (event.target.getAttribute("action") === "/sign-out/") sessionStorage.removeItem(TYPING);
    else if (!event.defaultPrevented) keepTyping();
  });
  addEventListener("storage", (event) => {
    if (!event.newValue) return;
    const somebodyElse = facilitator !== null && parseInt(event.newValue, 10) !== facilitator;
    if (event.key === SIGNED_OUT || (event.key === SIGNED_IN && somebodyElse)) leave();
  });
  addEventListener("htmx:responseError", (event) => {
    if (event.detail.xhr.status === 401) leave();
  });
  document.addEventListener("visibilitychange", tick);
  // The back button may bring a page back from memory, whatever its headers say.
  addEventListener("pagehide", () => show({ page: false }));
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    leaving = true;
    location.reload();
  });

  // Arriving here without passing the sign-in page means that the last form went through.
  if (!JSON.parse(sessionStorage.getItem(TYPING))?.interrupted) sessionStorage.removeItem(TYPING);
  setInterval(tick, 1000);
  check();
})();
