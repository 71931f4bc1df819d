"""Guided lessons: their files, the problems that they pose, and what students answered."""
