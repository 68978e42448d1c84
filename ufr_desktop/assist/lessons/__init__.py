"""Lessons: what the files in `assets/lessons` hold, and where a learner stands in one."""
