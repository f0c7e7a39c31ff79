"""`python -m wits.sweep` runs a scene over a grid of settings and seeds. See docs/sweep.md."""
