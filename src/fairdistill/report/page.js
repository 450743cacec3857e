const filters = document.getElementById("filters");
const transcripts = [...document.querySelectorAll(".transcript")];

function applyFilters() {
  const words = filters.elements.search.value.toLowerCase();
  const chosen = [...filters.querySelectorAll("select")].filter((select) => select.value);
  for (const transcript of transcripts) {
    transcript.hidden = !(
      chosen.every((select) => transcript.dataset[select.name] === select.value) &&
      transcript.textContent.toLowerCase().includes(words)
    );
  }
  const shown = transcripts.filter((transcript) => !transcript.hidden).length;
  document.getElementById("count").textContent = `${shown} of ${transcripts.length} shown`;
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
applyFilters();
