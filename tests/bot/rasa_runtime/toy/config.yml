# No assistant_id, which is one of the things that make Rasa rewrite this file.
recipe: default.v1
language: en
pipeline:
  - name: KeywordIntentClassifier
policies:
  - name: RulePolicy
