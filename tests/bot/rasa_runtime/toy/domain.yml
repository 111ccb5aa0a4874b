version: "3.1"
intents: [greet, note, recall, fail, block, survey, say, ignore]
slots:
  noted: {type: any, mappings: [{type: from_text, intent: note}]}
  first: {type: any, mappings: [{type: from_text, intent: say, conditions: [{active_loop: survey, requested_slot: first}]}]}
  second: {type: any, mappings: [{type: from_text, intent: say, conditions: [{active_loop: survey, requested_slot: second}]}]}
  third: {type: any, mappings: [{type: from_text, intent: say, conditions: [{active_loop: survey, requested_slot: third}]}]}
forms:
  survey: {required_slots: [first, second, third]}
responses:
  utter_greet: [{text: Hello., buttons: [{title: recall, payload: /recall}]}]
  utter_ask_first: [{text: "First?"}]
  utter_ask_second: [{text: "Second?"}]
  utter_ask_third: [{text: "Third?"}]
actions: [toy_recall, toy_fail, toy_block]
