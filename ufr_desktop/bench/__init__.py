"""The benchmarks of `ufr bench`: a module for each group, whose `figures()` measures it."""
