// @ts-nocheck
// Takes a staff page off the screen when its sign-in ends.
// It needs no markup or style sheet, because the Django admin loads it too.
(() => {
  const SIGNED_IN = "circledeck:signed-in";
  const SIGNED_OUT = "circledeck:signed-out";
  const CHECK_EVERY = 30_000;
  const CHECK_EVERY_NEAR_THE_END = 3_000;
  const WARN_FOR = 60_000;

  let facilitator = null;
  let deadline = Infinity;
  let checkedAt = -Infinity;
  let active = false;
  let leaving = false;
  let elapsed = 0;
  let last = { wall: Date.now(), steady: performance.now() };

  // Milliseconds since the page opened. The wall clock can be set back, and the steady one
  // may stop while a laptop sleeps, so the steady one counts only when the other falls behind.
  function now() {
    const read = { wall: Date.now(), steady: performance.now() };
    const [wall, steady] = [read.wall - last.wall, read.steady - last.steady];
    elapsed += wall < steady - 1000 ? steady : wall;
    last = read;
    return elapsed;
  }

  const banner = document.createElement("p");
  Object.assign(banner.style, {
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
    location.replace(`/sign-in/?next=${encodeURIComponent(location.pathname + location.search)}`);
  }

  async function check() {
    const method = active ? "POST" : "GET";
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
    const headers = { "HX-Request": "true", "X-CSRFToken": token };
    checkedAt = now();
    active = false;
    let status;
    try {
      const response = await fetch("/still-here/", { method, headers });
      if (response.status === 401) return leave();
      status = await response.json();
    } catch {
      return; // The server is out of reach, so the last deadline stands.
    }
    deadline = now() + status.secondsLeft * 1000;
    if (facilitator === null) {
      facilitator = status.facilitator;
      localStorage.setItem(SIGNED_IN, `${facilitator} ${Date.now()}`);
    } else if (facilitator !== status.facilitator) {
      leave();
    }
  }

  // Compares clock times, because timers stand still while a laptop sleeps.
  function tick() {
    if (leaving) return;
    const left = deadline - now();
    const pause = left < WARN_FOR ? CHECK_EVERY_NEAR_THE_END : CHECK_EVERY;
    if (now() - checkedAt >= pause) check();
    if (left <= 0) {
      show({ page: false, message: "This page is hidden until Circledeck can check your sign-in." });
    } else if (left < WARN_FOR) {
      show({ page: true, message: "You will be signed out in a minute. Tap or type to stay." });
    } else {
      show({ page: true });
    }
  }

  function noteActivity() {
    const urgent = !active && deadline - now() < WARN_FOR;
    active = true;
    if (urgent) check();
  }

  for (const type of ["input", "keydown", "pointerdown", "wheel"]) {
    addEventListener(type, noteActivity, { capture: true, passive: true });
  }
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

  setInterval(tick, 1000);
  check();
})();
