"""The web server and its page. Private: programs use the routes under /api/."""
