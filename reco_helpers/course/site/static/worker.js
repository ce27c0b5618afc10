// Runs Python away from the page, and passes each answer to in_browser.py.
const here = (name) => new URL(name, import.meta.url).href;
const fail = (error) => postMessage({ failure: String(error.message).trim().split("\n").pop() });

async function download(name) {
  const reply = await fetch(here(name));
  if (!reply.ok) throw new Error(`${name} didn't load (error ${reply.status})`);
  return reply.arrayBuffer();
}

async function start() {
  const wasm = download("runtime/pyodide.asm.wasm").then((bytes) => WebAssembly.compile(bytes));
  // Pyodide's own way to load this file fails on a host that doesn't know its MIME type.
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await wasm;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const [pyodide, ...archives] = await Promise.all([
    Promise.all([import(here("runtime/pyodide.js")), import(here("runtime/pyodide.asm.js")), wasm])
      .then(([{ loadPyodide }, { default: createPyodideModule }]) =>
        loadPyodide({ indexURL: here("runtime/"), createPyodideModule })),
    download("runtime/numpy.zip"),
    download("runtime/reco_helpers.zip"),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return [pyodide, pyodide.pyimport("reco_helpers.course.site.in_browser").check];
}

const ready = start();
ready.catch(fail);
let toolbox; // a worker serves one page, and so one lesson

onmessage = async ({ data: { lesson, earlier, name, answer } }) => {
  try {
    const [pyodide, check] = await ready;
    toolbox ??= pyodide.toPy(new Uint8Array(await download(`toolboxes/${lesson}.bin`)));
    postMessage({ started: true });
    postMessage(JSON.parse(check(toolbox, earlier, name, answer)));
  } catch (error) {
    fail(error);
  }
};
