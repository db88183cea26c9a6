// Files that the bundler and the test runner turn into modules.

declare module "*?raw" {
  const text: string;
  export default text;
}

declare module "*.wasm?bytes" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*?browser" {
  const script: string;
  export default script;
}
