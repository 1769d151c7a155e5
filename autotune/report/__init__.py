"""Recipes explained in full: in the terminal, as data and as a web page."""
