// Notes the lessons that were read to their end, and shows on the first page what is done.

function noteWhenRead(lesson) {
  const watcher = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) saved.update(lesson, { read: true });
  });
  // Its last section is enough: the link to the next lesson is there.
  watcher.observe([...document.querySelectorAll("main h2")].pop());
  watcher.observe(document.querySelector(".steps"));
}

// Writes a lesson's progress on its line of the contents, and returns how far it has got.
function showLesson(line) {
  const exercises = line.dataset.exercises.split(" ").filter(Boolean);
  const passed = exercises.filter((name) => saved.get(name).passed).length;
  const read = Boolean(saved.get(line.dataset.name).read);
  const done = exercises.length ? passed === exercises.length : read;
  const sofar = passed ? `${passed} of ${exercises.length} passed` : read ? "Read" : "";
  line.querySelector(".progress").textContent = done ? "✓ Done" : sofar;
  line.classList.toggle("done", done);
  return { begun: passed > 0 || read, left: done || (read && passed === 0) };
}

function showProgress() {
  const lines = [...document.querySelectorAll(".contents li")];
  const states = lines.map(showLesson);
  const last = states.findLastIndex((state) => state.begun);
  const next = lines[states[last]?.left ? last + 1 : last] ?? lines[0];
  const [start, link] = [document.querySelector("#start"), next.querySelector("a")];
  start.href = link.href;
  start.textContent = next === lines[0] ? "Start the course" : `Continue: ${link.textContent}`;
  document.querySelector("#forget").hidden = saved.keys().length === 0;
}

const { lesson } = document.querySelector("main").dataset;
if (lesson) noteWhenRead(lesson);

if (document.querySelector(".contents")) {
  addEventListener("pageshow", showProgress); // going back to the page counts too
  const opened = location.protocol === "file:" ? "file" : "served";
  for (const text of document.querySelectorAll("[data-when]")) {
    text.hidden = text.dataset.when !== opened;
  }
  document.querySelector("#forget").onclick = () => {
    if (confirm("Erase all your answers and your progress from this browser?")) saved.erase();
    showProgress();
  };
}
