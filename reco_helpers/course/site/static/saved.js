// What the browser remembers: each exercise's answer and hints, and the lessons that were read.
// Each has a key of its own, so that two open tabs don't overwrite each other's work.
const saved = {
  prefix: "reco-course:",

  get(name) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name)) ?? {};
    } catch {
      return {}; // some browsers are set to keep nothing
    }
  },

  // Returns whether the browser kept the changes.
  update(name, changes) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify({ ...this.get(name), ...changes }));
      return true;
    } catch {
      return false;
    }
  },

  keys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    } catch {
      return [];
    }
  },

  erase() {
    for (const key of this.keys()) localStorage.removeItem(key);
  },
};
