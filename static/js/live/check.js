// @ts-nocheck
(() => {
  const checking = document.getElementById("checking");

  function report(id) {
    if (checking.hidden) return;
    checking.hidden = true;
    document.getElementById(id).hidden = false;
  }

  try {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/check/socket/`);
    socket.onmessage = () => report("instant");
    socket.onclose = () => report("slower");
    setTimeout(() => report("slower"), 5000);
  } catch {
    report("slower"); // Some filters take WebSocket away altogether.
  }
})();
