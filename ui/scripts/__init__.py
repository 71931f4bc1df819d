"""Each view's run as a Python script on `engine`, with the numbers that it must give."""
