"""Train the chat model. The modules that need torch import nothing of the product but the model's labels."""
