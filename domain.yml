version: "3.1"

intents:
  # Questions, named for the kind of answer that they usually get
  - assess
  - overview
  - compare
  - recommend
  - similar
  - evidence
  - figures
  - trends
  - analyse
  - nearby
  - journey
  - listing
  - explain
  - summary
  - unsupported
  - pick
  # Messages that steer the conversation
  - more
  - undo
  - affirm
  - deny
  - start_over
  - help_me_choose
  # Messages with a fixed reply, utter_INTENT
  - greet
  - thank
  - goodbye
  - ask_abilities
  - ask_identity
  - ask_sources
  - complain
  - avoid_group
  - forecast
  - out_of_scope
  - nlu_fallback

entities:
  # A name in the gazetteer; `choices` lists the places that share it. With no role it is what is asked about. An `aside`
  # is only mentioned, `release` withdraws an earlier limit, and `unclear` is as likely to be wanted as ruled out.
  - place:
      roles: &place_roles [work, partner_work, near, exclude, release, origin, destination, aside, unclear]
  # The user's words for any other place; `choices` lists near spellings
  - unknown_place: {roles: *place_roles}
  # Beside a place: the full postcode that it was given as, and the name that its spelling was corrected to
  - postcode: {roles: *place_roles}
  - correction: {roles: *place_roles}
  # A position in the last list, from 0
  - ordinal: {roles: *place_roles}
  - region: {roles: *place_roles}
  - line: {roles: [release]}
  - unknown_line
  # An aspect's id, a user's own included. With no role it is wanted or asked about.
  - aspect: {roles: [more, avoid, ignore]}
  # The user's words for something else that they want in an area, and for a request that no data covers
  - feature
  - no_data
  # A sum. `rent` is by the month, `bare` has no unit, and `extra` and `percent` change the last budget.
  - budget: {roles: [rent, bare, extra, percent]}
  - asking: {roles: [rent, bare]}
  # The user's words for a sum that may be a budget, and wasn't applied
  - doubtful_budget
  # A currency sign that isn't the city's
  - currency
  - sharers
  - bedrooms
  - home
  - tenure
  - minutes: {roles: [own, partner, extra]}
  - mode
  - zone
  # The name of a limit that is withdrawn; `choices` holds the one item to remove from it, if any
  - drop
  # An ethnic, national or religious group
  - group: {roles: [own, avoid]}
  # A category of named place, such as secondary_school
  - category
  # The user's words for a figure, or for what to search the quotes for; and the other filters on quotes
  - topic
  - polarity
  - voice
  - since
  - source
  # Text to analyse
  - pasted
  # One of purlieu_actions.parsed_message.Cue, such as "instead" or "night"
  - cue
  # The intent of a further request in the same message
  - second_request

slots:
  # The search and the subject, for the form, rules and responses to read
  # A rule sees only whether `budget` is set, since every amount is above its `max_value`.
  budget: {type: float, min_value: 0, max_value: 1, mappings: &custom [{type: custom}]}
  bedrooms: {type: float, min_value: 0, max_value: 20, mappings: *custom}
  destination: {type: text, mappings: *custom}
  aspects: {type: list, mappings: *custom}
  areas: {type: list, mappings: *custom}
  skipped_slots: {type: list, influence_conversation: false, mappings: *custom}
  # The fields of purlieu_actions.state.DialogueState. Rasa mutates each definition, so they cannot share an anchor.
  context: {type: any, mappings: *custom}
  last_question: {type: any, mappings: *custom}
  last_listing: {type: any, mappings: *custom}
  search: {type: any, mappings: *custom}
  search_history: {type: any, mappings: *custom}
  listed: {type: any, mappings: *custom}
  discussed: {type: any, mappings: *custom}
  shown_quotes: {type: any, mappings: *custom}
  last_answer: {type: any, mappings: *custom}
  pending: {type: any, mappings: *custom}

forms:
  search_form:
    required_slots: [budget, destination, aspects]

actions:
  - action_answer
  - action_show_shortlist
  - validate_search_form

# Any response may use a slot, {city}, {currency}, {example}, and {other_example}.
# Its kind is smalltalk unless its metadata names one.
responses:
  utter_greet:
    - text: Hello. Ask me about any area of {city}, or tell me your budget and what matters to you.
      buttons: &starters
        - {title: "Is {example} safe?", payload: "Is {example} safe?"}
        - {title: "Compare {example} and {other_example}", payload: "Compare {example} and {other_example}"}
        - {title: Help me choose, payload: Help me choose}
  utter_thank:
    - text: You're welcome. Before you sign for anywhere, walk round it by day and after dark.
  utter_goodbye:
    - text: Goodbye, and good luck with the move.
  utter_ask_abilities:
    - text: >-
        I can say what an area of {city} is like, compare areas, or find ones that fit your budget and commute.
        I can also show the quotes and official figures behind an answer, and what is changing.
      buttons: *starters
  utter_ask_identity:
    - text: I'm Purlieu, a program that answers questions about {city}'s neighbourhoods. I have nothing to sell.
      buttons: *starters
  utter_ask_sources:
    - text: >-
        I set official figures beside what residents, visitors and hosts have written. Each figure has its source and
        date, and each quote is word for word. Some are old, so check the dates. Where I have too little, I say so.
      buttons:
        - {title: "Figures for {example}", payload: "Figures for {example}"}
        - {title: "Quotes about {example}", payload: "Quotes about {example}"}
  utter_complain:
    - text: Sorry, I may have misread you. Name the area and what you want to know, or start again.
      buttons:
        - {title: Start over, payload: Start over}
        - {title: Help me choose, payload: Help me choose}
  utter_affirm:
    - text: What would you like to know next?
      buttons: *starters
  utter_deny:
    - text: All right. Name another area, or tell me what to change.
  utter_start_over:
    - text: I've cleared your areas, wishes and limits. Where shall we start?
      buttons: *starters

  utter_avoid_group:
    - text: >-
        Steering away from a race, a nationality or a faith is something I won't do.
        Tell me what you can spend, where you travel to or what you want nearby, and I'll work from that.
      metadata: {kind: decline}
      buttons:
        - {title: Best areas for safety, payload: Best areas for safety}
        - {title: Help me choose, payload: Help me choose}
  utter_forecast:
    - text: I don't forecast prices or give investment advice. I can show how an area has changed so far.
      metadata: {kind: out_of_scope}
      buttons:
        - {title: "Which areas are on the up?", payload: "Which areas are on the up?"}
  utter_out_of_scope:
    - text: I can't help with that. I only know what {city}'s neighbourhoods are like to live in.
      metadata: {kind: out_of_scope}
      buttons: *starters

  utter_unknown_place:
    - text: I don't know a place called {place} in {city}. Try a nearby area, a station or a postcode.
      metadata: {kind: unknown_place}
      buttons:
        - {title: Help me choose, payload: Help me choose}
  utter_unknown_place_but_near:
    - text: I don't know a place called {place} in {city}. Did you mean {choices}?
      metadata: {kind: unknown_place}

  utter_nlu_fallback:
    - text: I didn't follow that. Which area, or what sort of area, do you have in mind?
      metadata: &clarify {kind: clarify}
      buttons: *starters
  utter_ask_area:
    - text: Which area do you mean?
      metadata: *clarify
      buttons:
        - {title: "{example}", payload: "{example}"}
        - {title: "{other_example}", payload: "{other_example}"}
  utter_ask_other_area:
    - text: Which area shall I compare {area} with?
      metadata: *clarify
      buttons:
        - {title: "Areas like {area}", payload: "Areas like {area}"}
  utter_ask_which_place:
    - text: More than one place has that name. Do you mean {choices}?
      metadata: *clarify
  utter_ask_which_listed:
    - text: I haven't listed that many areas. Which one do you mean?
      metadata: *clarify
  utter_ask_for_text:
    - text: Which text shall I read? Paste it after "Analyse this:".
      metadata: *clarify

  utter_ask_which_budget:
    - text: Which is the most that you can spend on a home, {choices}?
      metadata: *clarify
  utter_ask_near_or_not:
    - text: Do you want to be near {place}, or to rule it out?
      metadata: *clarify
  utter_nothing_to_undo:
    - text: You have no change to undo. What would you like to look for?
      metadata: *clarify
      buttons: *starters
  utter_nothing_more:
    - text: That's all I have on that. What else would you like to know about it?
      metadata: *clarify

  # The form's questions
  utter_ask_budget:
    - text: What can you spend, on rent or to buy? Tell me anything else that matters, and I'll search straight away.
      metadata: *clarify
      buttons:
        - {title: "A room for {currency}900 a month", payload: "A room for {currency}900 a month"}
        - {title: "1 bedroom for {currency}1,800 a month", payload: "1 bedroom for {currency}1,800 a month"}
        - &skip {title: Skip, payload: Skip}
  utter_ask_destination:
    - text: Where do you travel to most days, and how long may it take?
      metadata: *clarify
      buttons:
        - {title: "30 minutes to {example}", payload: "30 minutes to {example}"}
        - *skip
  utter_ask_aspects:
    - text: What matters most in an area?
      metadata: *clarify
      buttons:
        - {title: Safe and quiet, payload: Safe and quiet}
        - {title: Good schools and parks, payload: Good schools and parks}
        - {title: Nightlife and eating out, payload: Nightlife and eating out}
        - *skip

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
