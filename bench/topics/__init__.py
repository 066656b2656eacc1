"""One module a topic; see framework.py."""
