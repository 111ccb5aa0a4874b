"""Replications of the experiments in Saeidi's thesis (2017), Agarwal (2012) and Vu et al. (2012)."""
