"""Development tools behind `purlieu lab`: training, annotation, evaluation, replication and benchmarks."""
