// Keeps a click that was aimed at something else from landing on a button.

/** How long a button must have stood in one place, in milliseconds, before it works. */
const settle = 700;

/**
 * Calls act on a click, but only if the button had stood still for a while when it was pressed.
 * That covers every cause of movement: a card coming or going, a scroll, a resize.
 * @param {HTMLButtonElement} button must be on the page by the next frame
 * @param {() => void} act
 */
export function onSteadyClick(button, act) {
  let place = "";
  let since = 0;
  let pressedTooSoon = false;

  function steady() {
    const { x, y, width, height } = button.getBoundingClientRect();
    const now = [x, y, width, height].join();
    if (now !== place) [place, since] = [now, performance.now()];
    return performance.now() - since >= settle;
  }

  function watch() {
    if (!button.isConnected) return;
    const disabled = String(!steady());
    if (button.ariaDisabled !== disabled) button.ariaDisabled = disabled;
    requestAnimationFrame(watch);
  }

  button.ariaDisabled = "true";
  requestAnimationFrame(watch);
  button.addEventListener("pointerdown", () => (pressedTooSoon = !steady()));
  button.addEventListener("click", ({ detail: clicks }) => {
    const byKeyboard = clicks === 0;
    if (steady() && (byKeyboard || (clicks === 1 && !pressedTooSoon))) act();
  });
}
