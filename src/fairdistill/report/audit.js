for (const form of document.querySelectorAll(".case-filters")) {
  const cases = [...form.closest(".audit").querySelectorAll(".case")];
  const apply = () => {
    const { kind, category, group, search } = form.elements;
    for (const one of cases) {
      one.hidden = !(
        (!kind.value || one.dataset.kind === kind.value) &&
        (!category.value || one.dataset.category === category.value) &&
        (!group.value || JSON.parse(one.dataset.groups).includes(group.value)) &&
        one.textContent.toLowerCase().includes(search.value.toLowerCase())
      );
    }
    form.querySelector("output").textContent = `${cases.filter((one) => !one.hidden).length} of ${cases.length} shown`;
  };
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  apply();
}
