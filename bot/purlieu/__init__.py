"""The chatbot: command line, HTTP server, channels, NLU and the embedded Rasa runtime."""
