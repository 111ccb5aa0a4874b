version: "3.1"

rules:
  - rule: Answer a question
    steps:
      - or:
          - intent: assess
          - intent: overview
          - intent: compare
          - intent: recommend
          - intent: similar
          - intent: evidence
          - intent: figures
          - intent: trends
          - intent: analyse
          - intent: nearby
          - intent: journey
          - intent: listing
          - intent: explain
          - intent: summary
          - intent: unsupported
          - intent: pick
          - intent: undo
          - intent: more
      - action: action_answer

  - rule: Give a fixed reply
    steps:
      - or:
          - intent: greet
          - intent: thank
          - intent: goodbye
          - intent: affirm
          - intent: deny
          - intent: start_over
          - intent: ask_abilities
          - intent: ask_identity
          - intent: ask_sources
          - intent: complain
          - intent: avoid_group
          - intent: forecast
          - intent: out_of_scope
          - intent: nlu_fallback
      - action: action_answer

  - rule: Guide someone who doesn't know where to start
    steps:
      - intent: help_me_choose
      - action: search_form
      - active_loop: search_form

  - rule: Show a shortlist when the form is done
    condition:
      - active_loop: search_form
    steps:
      - action: search_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_show_shortlist
