// Shows a table, and reports which of its rows or cells was clicked.
export default function ({ parentElement, data, setTriggerValue }) {
  const place = parentElement.querySelector(".choosing");
  if (place.shown !== data) place.innerHTML = place.shown = data;
  place.onclick = place.onkeydown = (event) => {
    const choice = event.target.closest("[data-choice]")?.dataset.choice;
    if (choice && (event.key ?? "Enter") === "Enter") setTriggerValue("choice", choice);
  };
}
