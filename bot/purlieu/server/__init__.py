"""The HTTP server: the application, the JSON API and the processes that run them."""
