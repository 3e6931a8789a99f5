// Marks the homework page. Each part opens once the column before it is rightly chosen.

// Returns whether the answer is right, and what to say.
function markNumber(input) {
  const text = input.value.trim().replace(",", ".").replace("−", "-");
  if (!text) return [null, ""];
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(text)) return [false, "Type a number, such as 0.25."];
  // Rounding at each step of a sum can move its last digit.
  const decimals = text.split(".")[1]?.length ?? 0;
  const isNear = (value, margin = decimals === 2 ? 0.0125 : 0.003) => Math.abs(text - value) <= margin;
  const answer = Number(input.dataset.answer);
  // Where a slip is as near as the answer, the one that rounds to the typed digits is meant.
  const roundsTo = (value) => isNear(value, 0.5001 / 10 ** Math.max(decimals, 2));
  const slips = JSON.parse(input.dataset.slips);
  if (roundsTo(answer) || (isNear(answer) && !slips.some(([value]) => roundsTo(value)))) return [true, "✓ Right"];
  const slip = slips.find(([value]) => roundsTo(value)) ?? slips.find(([value]) => isNear(value));
  if (slip) return [false, `✗ ${slip[1]}`];
  const isRough = decimals < 2 && isNear(input.dataset.answer, 0.05);
  return [false, isRough ? "✗ Give at least two decimals." : "✗ Not yet. Count the rows again."];
}

function markChoice(select) {
  const standing = select.selectedOptions[0].dataset.standing;
  if (!standing) return [null, ""];
  if (standing === "best") return [true, `✓ ${select.dataset.reason}`];
  if (standing === "tied") return [false, "✗ It ties with another column. Take the one furthest left."];
  const isBarred = standing === "below_average_gain";
  return [false, isBarred ? "✗ Its gain is below the average, so it cannot win." : "✗ Another column does better."];
}

function mark() {
  document.querySelectorAll("article").forEach((article, at) => {
    article.hidden = at !== document.getElementById("version").selectedIndex;
    if (article.hidden) return;
    const fields = [...article.querySelectorAll("input, select")];
    for (const field of fields) {
      const [isRight, words] = field.matches("input") ? markNumber(field) : markChoice(field);
      // Half a number is not yet a wrong one.
      const isTyping = field === document.activeElement && !isRight && /^-?\d?[.,]?\d?$/.test(field.value);
      field.parentElement.classList.toggle("right", isRight === true);
      field.parentElement.classList.toggle("wrong", isRight === false);
      field.nextElementSibling.value = isTyping ? "" : words;
    }
    let isOpen = true;
    for (const section of article.querySelectorAll("section")) {
      section.hidden = !isOpen;
      isOpen &&= Boolean(section.querySelector(".choice.right"));
    }
    const right = article.querySelectorAll(".right").length;
    document.getElementById("score").textContent = `${right} of ${fields.length} right`;
  });
}

// The saved copy is this page with the answers in it, so it can be carried on with.
function save() {
  for (const input of document.querySelectorAll("input")) input.defaultValue = input.value;
  for (const option of document.querySelectorAll("option")) option.defaultSelected = option.selected;
  const page = new Blob([`<!doctype html>${document.documentElement.outerHTML}`], { type: "text/html" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(page), download: "my-homework.html" }).click();
}

// So that a reload loses nothing. Some browsers give a file no storage.
const fields = [...document.querySelectorAll("input, select")];
const key = `${location.pathname} ${[...document.querySelectorAll("[data-answer]")].map((each) => each.dataset.answer)}`;
try {
  JSON.parse(localStorage[key] ?? "[]").forEach((value, at) => (fields[at].value = value));
  addEventListener("input", () => (localStorage[key] = JSON.stringify(fields.map((field) => field.value))));
} catch {}

addEventListener("input", mark);
addEventListener("focusout", () => setTimeout(mark));
document.getElementById("print").onclick = () => print();
document.getElementById("save").onclick = save;
mark();
