// Keeps the screen on. Browsers allow that only on HTTPS or localhost.

export const canStayAwake = () => "wakeLock" in navigator;

/** Returns the function that lets the screen sleep again. */
export function stayAwake() {
  let lock = null;

  // The browser drops the lock whenever the page is hidden.
  function hold() {
    if (canStayAwake() && !document.hidden) lock = navigator.wakeLock.request("screen").catch(() => null);
  }

  hold();
  document.addEventListener("visibilitychange", hold);
  return async () => {
    document.removeEventListener("visibilitychange", hold);
    (await lock)?.release();
  };
}
