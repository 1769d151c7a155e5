"""Plain data that the stages hand on to each other."""
