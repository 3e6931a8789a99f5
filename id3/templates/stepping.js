// The keys of Step by step. A presentation clicker sends Page Down and Page Up.
const BUTTONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

function press(event) {
  const presenting = document.querySelector(".st-key-presenter input:checked");
  if (event.key === "Escape") return presenting?.click();
  const button = document.querySelector(`.st-key-step-${BUTTONS[event.key]} button`);
  // Text fields and sliders keep their arrows, as do tabs and choices that were reached by keyboard.
  const owners = `textarea, input:not([type=checkbox], [type=radio]), [role=slider],
    [role=tab]:not([data-clicked]), [role=radiogroup]:not([data-clicked]) *`;
  if (!button || event.altKey || event.metaKey || (!presenting && event.target.matches(owners))) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

function noteClick(event) {
  event.target.closest("[role=tab], [role=radiogroup]")?.setAttribute("data-clicked", "");
}

export default function () {
  document.querySelector("[role=tab]:focus:not(:focus-visible)")?.setAttribute("data-clicked", "");
  addEventListener("keydown", press, true);
  addEventListener("pointerdown", noteClick, true);
}
