// Live panels. Nothing is computed here: the build stored what the package shows for each
// combination of the controls' values (see panels.py), and this looks it up.
for (const panel of document.querySelectorAll("form.panel")) {
  const { labels, pieces, views, combinations } = JSON.parse(panel.querySelector("script").text);
  const output = panel.querySelector(".output");

  function show() {
    let combination = 0;
    panel.querySelectorAll(".control").forEach((control, n) => {
      const input = control.querySelector("[type=range], :checked");
      const place = Number(input.value);
      combination = combination * labels[n].length + place;
      if (input.type === "range") {
        control.querySelector(".readout").textContent = labels[n][place];
        input.setAttribute("aria-valuetext", labels[n][place]);
      }
      control.querySelectorAll(".articles").forEach((list, at) => (list.hidden = at !== place));
    });
    output.innerHTML = views[combinations[combination]].map((piece) => pieces[piece]).join("");
    fitTables(output);
  }

  panel.addEventListener("input", show);
  panel.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", show); // going back to a page may restore its controls
}
