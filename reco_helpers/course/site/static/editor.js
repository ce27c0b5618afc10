// Makes a plain text area fit for Python: it indents, and grows with the code.

// Replace the selection in a way that the browser's Undo knows about.
function typeInto(area, text) {
  area.focus();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function fitToText(area) {
  const scrolled = scrollY;
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + 4}px`;
  if (scrollY !== scrolled) scrollTo(scrollX, scrolled);
}

function lineStart(area) {
  return area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
}

function isInIndentation(area) {
  const { selectionStart: start, selectionEnd: end } = area;
  return start === end && /^( {4})+$/.test(area.value.slice(lineStart(area), start));
}

function indent(area, outwards) {
  const { selectionStart: start, selectionEnd: end } = area;
  if (start === end && !outwards) return typeInto(area, "    ");
  const from = lineStart(area);
  const lines = area.value.slice(from, end);
  const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, "    ");
  if (moved === lines) return;
  area.setSelectionRange(from, end);
  typeInto(area, moved);
  if (start !== end) area.setSelectionRange(from, from + moved.length);
}

function newLine(area) {
  const line = area.value.slice(lineStart(area), area.selectionStart);
  typeInto(area, "\n" + line.match(/^ */)[0] + (/:\s*$/.test(line) ? "    " : ""));
}

function makeEditor(area, submit) {
  let leaving = false; // after Esc, Tab moves the focus, so that the keyboard is never trapped

  area.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !leaving) {
      event.preventDefault();
      indent(area, event.shiftKey);
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      // A phone's keyboard may hold Shift by itself at the start of a line.
      const shift = event.shiftKey && !matchMedia("(pointer: coarse)").matches;
      if (shift || event.ctrlKey || event.metaKey) submit();
      else newLine(area);
    } else if (event.key === "Backspace" && isInIndentation(area)) {
      event.preventDefault();
      indent(area, true);
    } else if (event.key !== "Shift") {
      leaving = event.key === "Escape";
    }
  });
  // Someone who arrives by Tab is passing through, until they type or click.
  area.addEventListener("focus", () => (leaving = true));
  area.addEventListener("click", () => (leaving = false));
  area.addEventListener("input", () => fitToText(area));
  addEventListener("resize", () => fitToText(area));
  fitToText(area);
}
