a relative's home is not the question:
  - message: We want to be closer to our nieces, who are over Pinner way. We've had years of traffic. Is Northwood calm?
    kind: assess
    areas: [Northwood]

the home that is being left is not the question:
  - message: Our flat in Bow is damp. We've seen one in Leyton. It has no balcony. Is there much greenery there?
    kind: assess
    areas: [Leyton]
    aspects: [green-nature]

a neighbouring place only says where the area is:
  - {message: "Is Brockley, right next to Lewisham, safe?", kind: assess, areas: [Brockley]}

ordinals count along the message's own list:
  - {message: "We saw Kew, Barnes and Putney. Compare the first two on price.", kind: compare, areas: [Kew, Barnes]}

a former job and a former journey are no limits:
  - message: I used to work in Holborn and it took me an hour. My new office is in Stratford, so 25 minutes at most.
    limits: {commute: [{to: Stratford, minutes: 25}]}

shared features are likeness:
  - {message: "What districts have a lot in common with Kew?", kind: similar, areas: [Kew]}

a description after a colon is pasted text:
  - {message: "This is what my uncle told me: Balham has brilliant restaurants.", kind: analyse, areas: [Balham]}

a place where the user will be busy is a commute:
  - message: Somewhere quiet for £1,500. I'll be coaching in Holborn.
    limits: {rent_pcm: 1500, commute: [{to: Holborn, minutes: null}]}

a question runs on past but:
  - {message: is Leyton cheap but noisy, aspects: [price, quiet]}

a landmark in a story is not the question:
  - {message: "The room's in Bermondsey and looks out on the Shard. Is it safe?", kind: assess, areas: [Bermondsey]}
