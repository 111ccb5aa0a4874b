"""What is known of a city, how it is gathered, and the answers that it gives."""
