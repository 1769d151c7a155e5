"""A recipe in a few sentences: what it changes, what that gains, and what to try next."""
