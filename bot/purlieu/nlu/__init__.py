"""Message parsing: rules find candidate spans, and the chat model decides their roles and the intent."""
