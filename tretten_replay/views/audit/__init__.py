"""An audit in words: for a terminal, a chat, a page and JSON."""
