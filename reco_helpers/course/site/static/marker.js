// The page's side of worker.js, where Python runs. Ending the worker stops any code at all.
const marker = {
  patience: 20, // seconds that one check may take, once Python has loaded
  worker: null,
  job: null,

  // Why this page can't mark answers, or "" if it can.
  obstacle() {
    if (!("marking" in document.querySelector("main").dataset))
      return "This copy of the site was built without the part that marks answers.";
    if (location.protocol === "file:")
      return "This page was opened as a file, and marking needs it to come from a web server.";
    if (!window.WebAssembly) return "Marking needs WebAssembly, which this browser has turned off.";
    return "";
  },

  load() {
    if (this.worker || this.obstacle()) return;
    this.worker = new Worker("course-files/worker.js", { type: "module" });
    this.worker.onerror = () => this.fail("its files didn't load");
    this.worker.onmessage = ({ data }) => {
      if (data.failure) this.fail(data.failure);
      else if (data.started) this.started();
      else this.finish()?.resolve(data);
    };
  },

  // Resolves with the reply of in_browser.py, or rejects with a sentence for the learner.
  check(request, onStart) {
    if (this.job) this.stop("Stopped, to check another answer.");
    return new Promise((resolve, reject) => {
      this.job = { resolve, reject, onStart };
      this.load();
      this.worker.postMessage(request);
    });
  },

  started() {
    const reason = `Stopped after ${this.patience} seconds. Is there a loop that never ends?`;
    this.job.timer = setTimeout(() => this.stop(reason), this.patience * 1000);
    this.job.onStart();
  },

  fail(cause) {
    this.stop(`Python couldn't run: ${cause}. Press Check to try again. Hints and solutions work.`);
  },

  stop(reason) {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = null;
    this.finish()?.reject(reason);
  },

  finish() {
    const job = this.job;
    this.job = null;
    clearTimeout(job?.timer);
    return job;
  },
};
