"""Pages: each is one file that loads nothing."""
