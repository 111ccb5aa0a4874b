"""Input and output adapters. Each channel passes text to the bot and renders the Answers that it returns."""
