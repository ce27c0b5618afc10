// What a panel needs from the browser, and widgets don't offer. It runs once for the whole page.
if (!window.recoPanelsReady) {
  window.recoPanelsReady = true;
  const listen = (type, handler) => document.addEventListener(type, handler, {capture: true});

  // On a menu, a slider or a button, JupyterLab takes keys for its shortcuts: M would turn the
  // cell into Markdown, and X would cut it. Only those that save, or run the cell, get through.
  document.body.addEventListener("keydown", event => {
    const command = event.ctrlKey || event.metaKey;
    const saves = command && event.key === "s";
    const runs = event.key === "Enter" && (command || event.shiftKey || event.altKey);
    if (event.target.closest(".reco-panel") && !saves && !runs) event.stopPropagation();
  });

  // A click must leave the focus in the panel, or the next key would be a shortcut again.
  listen("click", ({target}) => {
    const panel = target.closest(".reco-panel");
    if (!panel) return;
    panel.tabIndex = -1;
    const handle = target.closest(".slider-container")?.querySelector(".noUi-handle");
    const mayVanish = target.closest("button:not(.reco-presets *, .widget-toggle-button)");
    if (handle || mayVanish || !panel.contains(document.activeElement)) {
      (handle ?? panel).focus({preventScroll: true});
    }
  });

  // A button changes what lies under the pointer, so the second half of a double click would
  // press something that nobody chose. `detail` counts the clicks in a row.
  let beganOnButton = false;
  for (const type of ["mousedown", "mouseup", "click", "dblclick"]) {
    listen(type, event => {
      if (type === "mousedown" && event.detail === 1) {
        beganOnButton = Boolean(event.target.closest(".reco-panel button"));
      } else if (beganOnButton && event.detail > 1) {
        event.stopPropagation();
        event.preventDefault();
      }
    });
  }

  // A query box reports Enter apart from its text, and the panel takes that for "try again".
  // It isn't if the text is new, or the panel is still working: a download would start twice.
  const edited = new WeakSet();
  listen("input", ({target}) => edited.add(target));
  listen("change", ({target}) => edited.delete(target));
  listen("keypress", event => {
    if (event.key !== "Enter" || !event.target.matches(".reco-panel .reco-query input")) return;
    const working = event.target.closest(".reco-panel").querySelector(".reco-busy");
    if (edited.delete(event.target) || working) event.stopPropagation();
  });
}
