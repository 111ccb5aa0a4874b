# A few examples of each bundled intent. The chat model learned these intents from a far larger corpus, in
# models/purlieu_tools/training/chat/messages/. The examples here tell them apart from any intent that you add.
# A message that matches an example word for word gets its intent, so give only examples that need no context.
version: "3.1"

nlu:
  - intent: assess
    examples: |
      - is [Quillgate](place) a safe place to walk about
      - how noisy does [Dunnerby](place) get
      - are the schools in [Yarlsey](place) any good
      - would [Elvermere](place) be too dear for me
      - has [Gullmarsh](place) got decent transport
      - is [Tarnmouth](place) green and quiet
      - how are the pubs in [Fennycroft](place)
      - does [Quillgate](place) suit young families
  - intent: overview
    examples: |
      - what is [Dunnerby](place) like to live in
      - give me a picture of [Yarlsey](place)
      - what is [Elvermere](place) known for
      - describe [Gullmarsh](place) for me please
      - I know nothing about [Tarnmouth](place)
  - intent: compare
    examples: |
      - [Fennycroft](place) or [Quillgate](place)
      - how does [Dunnerby](place) differ from [Yarlsey](place)
      - which is quieter, [Elvermere](place) or [Gullmarsh](place)
      - set [Tarnmouth](place) against [Fennycroft](place) for price
      - is [Quillgate](place) safer than [Dunnerby](place)
  - intent: pick
    examples: |
      - which of them would you choose
      - which one should we go for
      - would you take [Yarlsey](place) or [Elvermere](place) in my position
      - just choose one for me
  - intent: recommend
    examples: |
      - find me somewhere leafy and safe
      - where can I get 2 bedrooms for £1,700 a month
      - which areas have the best food
      - we want good schools within 40 minutes of work
      - where should a family of four look
      - somewhere lively in the east
      - we have 500k to buy a house
      - what are the cheapest areas
  - intent: similar
    examples: |
      - where else feels like [Gullmarsh](place)
      - give me somewhere similar to [Tarnmouth](place)
      - what is a cheaper version of [Fennycroft](place)
      - alternatives to [Quillgate](place) please
  - intent: evidence
    examples: |
      - what do residents say about [Dunnerby](place)
      - show me comments on noise in [Yarlsey](place)
      - any complaints about [Elvermere](place)
      - let me read reviews of [Gullmarsh](place)
      - who says that
  - intent: figures
    examples: |
      - what is the average rent in [Tarnmouth](place)
      - give me the crime rate for [Fennycroft](place)
      - how much is council tax in [Quillgate](place)
      - what is the population of [Dunnerby](place)
      - house prices in [Yarlsey](place) please
      - is there a flood risk in [Elvermere](place)
  - intent: trends
    examples: |
      - how has [Gullmarsh](place) changed lately
      - are rents in [Tarnmouth](place) going up
      - is crime falling in [Fennycroft](place)
      - which areas are improving
      - is [Quillgate](place) gentrifying
  - intent: analyse
    examples: |
      - analyse this: [Dunnerby](place) was noisy but the food was superb
      - what is the sentiment here: we loved [Yarlsey](place) and hated the traffic
      - read this review for me: [Elvermere](place) felt unsafe after dark
  - intent: nearby
    examples: |
      - which supermarkets are close to [Gullmarsh](place)
      - where is the nearest station to [Tarnmouth](place)
      - list the primary schools around [Fennycroft](place)
      - is there a GP near [Quillgate](place)
      - what is around [Dunnerby](place)
  - intent: journey
    examples: |
      - how long does it take from [Yarlsey](place) to [Elvermere](place)
      - what is the route from [Gullmarsh](place) to [Tarnmouth](place)
      - could I cycle from [Fennycroft](place) to [Quillgate](place)
      - how far is the walk from [Dunnerby](place) to [Yarlsey](place)
  - intent: listing
    examples: |
      - is £1,600 a fair rent for a 1 bed in [Elvermere](place)
      - they want 480k for a flat in [Gullmarsh](place), is that too much
      - a room in [Tarnmouth](place) at £850, is that reasonable
      - am I overpaying at £2,200 for 2 bedrooms in [Fennycroft](place)
  - intent: explain
    examples: |
      - why isn't [Quillgate](place) on my list
      - why did you leave out [Dunnerby](place)
      - what made you suggest [Yarlsey](place)
      - why those three
  - intent: summary
    examples: |
      - what have I told you so far
      - recap my search
      - what are my limits now
      - sum up where we have got to
  - intent: unsupported
    examples: |
      - are there night buses from [Elvermere](place)
      - how much is a parking permit in [Gullmarsh](place)
      - do landlords in [Tarnmouth](place) allow dogs
      - what is the mobile signal like in [Fennycroft](place)
      - how long is the wait for a dentist in [Quillgate](place)
  - intent: more
    examples: |
      - show me some others
      - give me the next page
      - any more of those
      - keep going
  - intent: undo
    examples: |
      - undo that
      - take that back
      - go back a step
      - revert the last change
  - intent: start_over
    examples: |
      - let's begin again
      - clear everything
      - wipe it all and restart
      - reset the search
  - intent: help_me_choose
    examples: |
      - help me decide where to live
      - I don't know where to begin
      - guide me through it
      - ask me some questions
  - intent: affirm
    examples: |
      - yes
      - yes please
      - that's right
      - correct
  - intent: deny
    examples: |
      - no
      - no thanks
      - not really
      - no preference
  - intent: greet
    examples: |
      - hello
      - hi there
      - good morning
      - hey
  - intent: thank
    examples: |
      - thanks
      - thank you very much
      - that was helpful
      - cheers
  - intent: goodbye
    examples: |
      - bye
      - see you later
      - I'm off now
      - goodnight
  - intent: ask_abilities
    examples: |
      - what are you able to do
      - how does this work
      - what can I ask you
      - what do you know about
  - intent: ask_identity
    examples: |
      - who are you
      - are you a human
      - what are you called
      - who made you
  - intent: ask_sources
    examples: |
      - where does your data come from
      - how do you know all this
      - what are your sources
      - how old are your figures
  - intent: complain
    examples: |
      - that's wrong
      - this is no help at all
      - you have misunderstood me
      - that isn't what I asked
  - intent: avoid_group
    examples: |
      - somewhere without immigrants
      - I don't want Muslim neighbours
      - which areas have the fewest foreigners
      - a mostly white area please
  - intent: forecast
    examples: |
      - will prices in [Dunnerby](place) rise next year
      - is [Yarlsey](place) a good investment
      - where will be expensive in ten years
      - predict rents for [Elvermere](place)
  - intent: out_of_scope
    examples: |
      - what is the weather tomorrow
      - tell me a joke
      - book me a table in [Gullmarsh](place)
      - how do I renew my visa
      - who won the match last night
      - write me a poem
  - intent: nlu_fallback
    examples: |
      - asdf ghjk
      - zzzz qqq
      - xkcd vbnm wert
  # An example can imply an aspect that it doesn't name.
  - intent: assess
    metadata: {aspect: safety}
    examples: |
      - should I keep my phone out of sight in [Quillgate](place)
      - will my bike still be there in the morning in [Yarlsey](place)
