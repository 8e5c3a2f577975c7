for (const sweep of document.querySelectorAll(".sweep")) {
  const slider = sweep.querySelector("input"), figures = sweep.querySelectorAll("figure");
  slider.addEventListener("input", () => {
    figures.forEach((figure, k) => { figure.hidden = k !== slider.valueAsNumber; });
    const label = figures[slider.valueAsNumber].dataset.label;
    sweep.querySelector("output").textContent = label;
    slider.setAttribute("aria-valuetext", label);
  });
}
