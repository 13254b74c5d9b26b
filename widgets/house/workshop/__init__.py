"""The workshop: a chart proposed, edited, judged and kept."""
