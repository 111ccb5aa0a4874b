"""Performance and reliability benchmarks. They run the product in subprocesses, and use its public interfaces."""
