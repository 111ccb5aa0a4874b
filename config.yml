recipe: default.v1
assistant_id: purlieu
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: purlieu.nlu.components.CityEntityExtractor
  - name: purlieu.nlu.components.MaskedIntentClassifier
  - name: FallbackClassifier
    threshold: 0.2
    ambiguity_threshold: 0

policies:
  - name: RulePolicy
    core_fallback_action_name: action_answer
