// Not a module, and in the plainest JavaScript, so that it runs where the app cannot.
if (!(window.CompressionStream && CSS.supports("selector(:has(a))") && CSS.supports("grid-template-rows: subgrid"))) {
  document.documentElement.className = "too-old";
}
