// A thread that answers a list of paths with their texts: null where there is no file, and false
// where it cannot be read.
const { readFileSync } = require("node:fs");
const { parentPort } = require("node:worker_threads");

function textOf(file) {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    return error.code === "ENOENT" ? null : false;
  }
}

parentPort.on("message", (files) => parentPort.postMessage(files.map(textOf)));
