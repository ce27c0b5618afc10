"""The explorer's style sheet. Text and greys come from the notebook's theme, light or dark."""

from reco_helpers.views.figures import COLOURS

STYLE = """<style>
.reco-explorer-body {
  --found: FOUND; --origin: ORIGIN;
  flex-wrap: wrap; align-items: flex-start; gap: 0.5em 1.5em;
}
.reco-busy ~ .reco-explorer-body { opacity: 0.35; transition: opacity 0.2s 0.3s; }
.reco-explorer-list { flex: 1 1 22em; min-width: 0; }
.reco-explorer-map { flex: 1 1 22em; min-width: 0; max-width: 38em; position: relative; }
.reco-explorer .reco-explorer-note { margin: 0; color: var(--jp-ui-font-color2, #666); }
.reco-explorer .reco-explorer-note > .widget-html-content {
  line-height: 1.35; font-size: 12px; min-width: 0; overflow-wrap: anywhere;
}
.reco-explorer-note b { color: var(--jp-ui-font-color1, inherit); }
.reco-explorer-result { padding: 3px 0; border-bottom: 1px solid var(--jp-border-color3, #eee); }
.reco-explorer .reco-explorer-result > button.jupyter-button {
  margin: 0; padding: 0; background: none; box-shadow: none; line-height: 1.4;
  text-align: left; white-space: normal; overflow-wrap: anywhere; font-weight: 600;
  color: var(--jp-content-link-color, FOUND);
}
.reco-explorer-result > button:hover { text-decoration: underline; }
.reco-explorer .reco-explorer-dots, .reco-explorer .reco-explorer-marks { margin: 0; width: 100%; }
.reco-explorer-map svg { display: block; width: 100%; height: auto; box-sizing: border-box; }
.reco-explorer-dots svg { outline: 1px solid var(--jp-border-color2, #ddd); outline-offset: -1px; }
.reco-explorer-dots circle { fill: #919191; fill-opacity: 0.6; }
.reco-explorer-dots circle:hover { fill: var(--jp-ui-font-color0, black); fill-opacity: 1; }
.reco-explorer .reco-explorer-marks { position: absolute; top: 0; left: 0; pointer-events: none; }
.reco-explorer-marks g, .reco-explorer-marks path {
  pointer-events: auto; cursor: default; stroke: var(--jp-layout-color0, white);
}
.reco-explorer-marks circle { fill: var(--found); }
.reco-explorer-marks line { stroke: var(--found); }
.reco-explorer-marks path { fill: var(--origin); }
.reco-explorer-marks polyline { fill: none; stroke: var(--origin); stroke-dasharray: 3; }
.reco-explorer-marks text { fill: white; stroke: none; font-size: 10px; text-anchor: middle; }
.reco-explorer .reco-found { color: var(--found); }
.reco-explorer .reco-origin { color: var(--origin); }
</style>""".replace("FOUND", COLOURS[0]).replace("ORIGIN", COLOURS[1])
