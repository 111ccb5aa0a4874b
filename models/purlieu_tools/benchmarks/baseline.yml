# Rasa's default pipeline and policies, with two changes, both of which reduce its latency.
#  - DIET classifies intents only. The actions need Purlieu's entities, which the action server extracts.
#  - UnexpecTEDIntentPolicy and ResponseSelector are left out.
# Fewer epochs than the default 100 shorten training, and do not affect inference time.
recipe: default.v1
assistant_id: stock
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: RegexFeaturizer
  - name: LexicalSyntacticFeaturizer
  - name: CountVectorsFeaturizer
  - {name: CountVectorsFeaturizer, analyzer: char_wb, min_ngram: 1, max_ngram: 4}
  - {name: DIETClassifier, epochs: 30, constrain_similarities: true, entity_recognition: false}
  - name: EntitySynonymMapper
  - {name: FallbackClassifier, threshold: 0.3, ambiguity_threshold: 0.1}

policies:
  - name: MemoizationPolicy
  - {name: RulePolicy, core_fallback_action_name: action_answer}
  - {name: TEDPolicy, max_history: 5, epochs: 5, constrain_similarities: true}
