"""Readers of postcodes, named places and sales. Each returns the columns of the store table that it fills."""
