package reconciler

// Nightly lets a test run the job without waiting for the night.
var Nightly = nightly
