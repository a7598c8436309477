// Plain ES3, so that it runs in the very browsers that it turns away. The three features arrived in, or before,
// the oldest versions that the build targets (vite.config.ts).
if (!(window.WebAssembly && window.HTMLDialogElement && window.CSS && CSS.supports('selector(:focus-visible)'))) {
  document.getElementById('outdated').removeAttribute('hidden')
  document.body.removeChild(document.getElementById('app'))
}
