// A button that copies `data.text`. The clipboard API needs HTTPS, which a shared app lacks.
export default function ({ data, parentElement }) {
  const button = parentElement.querySelector("button");
  const field = parentElement.querySelector("textarea");
  button.textContent = data.label;
  field.value = data.text;
  button.onclick = () => {
    field.hidden = false;
    field.select();
    button.textContent = document.execCommand("copy") ? "Copied ✓" : "Select it, and copy it";
    field.hidden = true;
    button.focus();
    setTimeout(() => (button.textContent = data.label), 2000);
  };
}
