// Each exercise's buttons: Check, Stop, Hint and Start again.
const editors = [...document.querySelectorAll(".exercise textarea")];

for (const exercise of document.querySelectorAll(".exercise")) {
  const { name } = exercise.dataset;
  const part = (selector) => exercise.querySelector(selector);
  const [editor, verdict] = [part("textarea"), part(".verdict")];
  const hints = [...exercise.querySelectorAll(".hints li")];
  let checking = false;

  // Text is never read as HTML. The checker's own card has already escaped what it quotes.
  function say(text, tag = "p") {
    verdict.append(Object.assign(document.createElement(tag), { textContent: text }));
  }

  function replaceVerdict(text) {
    verdict.classList.remove("stale");
    verdict.replaceChildren();
    if (text) say(text);
  }

  function setChecking(now) {
    checking = now;
    if (!now && document.activeElement === part(".stop")) part(".check").focus();
    part(".stop").hidden = !now;
  }

  function setPassed(passed) {
    saved.update(name, { passed });
    part(".passed").hidden = !passed;
  }

  async function check() {
    if (checking || marker.obstacle()) return;
    const answer = editor.value;
    const earlier = editors.slice(0, editors.indexOf(editor)).map((each) => each.value);
    const { lesson } = document.querySelector("main").dataset;
    setChecking(true);
    replaceVerdict("Starting Python. The first time, your browser downloads about 17 MB.");
    try {
      const onStart = () => replaceVerdict("Checking…");
      const reply = await marker.check({ lesson, earlier, name, answer }, onStart);
      verdict.innerHTML = reply.html;
      if (reply.printed) say(`Your code printed:\n${reply.printed}`, "pre");
      verdict.classList.toggle("stale", editor.value !== answer);
      setPassed(reply.passed);
    } catch (reason) {
      replaceVerdict(reason);
    }
    setChecking(false);
  }

  function showHints(count) {
    hints.forEach((hint, n) => (hint.hidden = n >= count));
    const more = count < hints.length;
    part(".hint").textContent = count === 0 ? "Hint" : more ? "Another hint" : "No more hints";
    part(".hint").setAttribute("aria-disabled", !more);
  }

  editor.value = saved.get(name).answer ?? editor.defaultValue;
  part(".passed").hidden = !saved.get(name).passed;
  showHints(saved.get(name).hints ?? 0);
  makeEditor(editor, check);
  if (marker.obstacle()) {
    part(".check").disabled = true;
    say(`${marker.obstacle()} Hints and solutions still work.`);
  }

  editor.addEventListener("focus", () => marker.load());
  editor.addEventListener("input", () => {
    const kept = saved.update(name, { answer: editor.value });
    if (!kept) part(".note").textContent = "This browser won't keep your answer when you leave.";
    if (!marker.obstacle()) verdict.classList.add("stale");
  });
  part(".check").onclick = check;
  part(".stop").onclick = () => marker.stop("Stopped.");
  part(".hint").onclick = () => {
    const count = Math.min(hints.filter((hint) => !hint.hidden).length + 1, hints.length);
    saved.update(name, { hints: count });
    showHints(count);
    hints[count - 1].scrollIntoView({ block: "nearest" });
  };
  part(".reset").onclick = () => {
    if (editor.value === editor.defaultValue || !confirm("Erase your answer?")) return;
    editor.select();
    typeInto(editor, editor.defaultValue);
    setPassed(false);
  };
}
