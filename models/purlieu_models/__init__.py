"""Inference and estimators. Nothing here knows of cities, stores or Rasa."""
