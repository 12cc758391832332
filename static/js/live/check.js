(() => {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/check/socket/`);
  const checking = document.getElementById("checking");

  function report(id) {
    if (checking.hidden) return;
    checking.hidden = true;
    document.getElementById(id).hidden = false;
  }

  socket.onmessage = () => report("instant");
  socket.onclose = () => report("slower");
  setTimeout(() => report("slower"), 5000);
})();
