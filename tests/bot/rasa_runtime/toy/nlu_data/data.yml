version: "3.1"
nlu:
  - {intent: greet, examples: "- greet"}
  - {intent: note, examples: "- note"}
  - {intent: recall, examples: "- recall"}
  - {intent: fail, examples: "- fail"}
  - {intent: block, examples: "- block"}
  - {intent: survey, examples: "- survey"}
  - {intent: say, examples: "- say"}
  - {intent: ignore, examples: "- ignore"}
rules:
  - {rule: greet, steps: [{intent: greet}, {action: utter_greet}]}
  - {rule: note, steps: [{intent: note}, {action: utter_greet}]}
  - {rule: recall, steps: [{intent: recall}, {action: toy_recall}]}
  - {rule: fail, steps: [{intent: fail}, {action: toy_fail}]}
  - {rule: block, steps: [{intent: block}, {action: toy_block}]}
  - {rule: start the form, steps: [{intent: survey}, {action: survey}, {active_loop: survey}]}
  - rule: finish the form
    condition: [{active_loop: survey}]
    steps: [{action: survey}, {active_loop: null}, {slot_was_set: [{requested_slot: null}]}, {action: toy_recall}]
