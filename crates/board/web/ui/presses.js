// Keeps a press from landing on a control that it was not aimed at.

/** The longest gap within a double click, and about as long as a hand takes to see and stop. */
const GUARD_MS = 500;
/** What stays in its place, and means something each time that it is pressed. */
const REPEATING = '[data-repeats], [aria-pressed], .square';

const root = document.documentElement;
let [timer, wasShielded] = [0, false];

// The place of a pressed control is shielded for a time, whatever comes to stand there. The
// click's count would not do alone, since a touch screen may keep none.
addEventListener('click', shield, true);
addEventListener('mousedown', (event) => {
  // The shield belongs to the body or a dialog, which would take the focus.
  const isShield = event.target instanceof Element && event.target.matches('body, dialog');
  if (isShield && root.classList.contains('shielded')) event.preventDefault();
});

/** @param {MouseEvent} event */
function shield(event) {
  const { target, detail: count } = event;
  // The user may have set a slower double click than the shield lasts.
  if (count > 1 && wasShielded) return (event.stopPropagation(), event.preventDefault());
  const control = target instanceof Element && target.closest('button, a, .explored');
  // A key's click has no count.
  wasShielded = Boolean(count > 0 && control && !control.matches(REPEATING));
  if (!control || !wasShielded) return;
  const { top, left, width, height } = control.getBoundingClientRect();
  for (const [name, pixels] of Object.entries({ top, left, width, height })) {
    root.style.setProperty(`--shield-${name}`, `${pixels}px`);
  }
  root.classList.add('shielded');
  clearTimeout(timer);
  timer = window.setTimeout(() => root.classList.remove('shielded'), GUARD_MS);
}

/** When each button that has taken another's place starts to work. @type {WeakMap<Element, number>} */
const readyAt = new WeakMap();

/**
 * Changes what an element holds. A button that takes another's place takes no press at first.
 * @param {Element} container
 * @param {() => void} change
 */
export function guardButtons(container, change) {
  const before = buttonsIn(container);
  change();
  if (before.length === 0) return;
  const now = performance.now();
  for (const { element, name, box } of buttonsIn(container)) {
    const old = before.find((each) => holdsCentre(box, each.box) || holdsCentre(each.box, box));
    const ready = old && (old.name === name ? readyAt.get(old.element) : now + GUARD_MS);
    if (!ready || ready <= now) continue;
    readyAt.set(element, ready);
    element.classList.add('settling');
    setTimeout(() => element.classList.remove('settling'), ready - now);
  }
}

/** @param {Element} container */
const buttonsIn = (container) =>
  [...container.querySelectorAll('.button')].map((element) => ({
    element,
    name: element.getAttribute('aria-label') ?? element.textContent,
    box: element.getBoundingClientRect(),
  }));

/** @type {(box: DOMRect, other: DOMRect) => boolean} */
function holdsCentre({ left, right, top, bottom }, { x, y, width, height }) {
  const [across, down] = [x + width / 2, y + height / 2];
  return left < across && across < right && top < down && down < bottom;
}
