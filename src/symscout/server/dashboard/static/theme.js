// The choice of theme. It loads before the first paint, so the page never flashes the other one.

const chosen = () => localStorage.getItem("theme") ?? "system";

function apply() {
  document.documentElement.dataset.theme = chosen();
  for (const input of document.querySelectorAll("#theme input")) {
    input.checked = input.value === chosen();
  }
}

document.getElementById("theme").addEventListener("change", ({ target }) => {
  localStorage.setItem("theme", target.value);
  apply();
});
addEventListener("storage", apply);
apply();
