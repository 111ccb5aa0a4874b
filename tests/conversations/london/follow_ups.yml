where after a comparison asks which of its areas:
  - {message: Compare Sutton and Cheam, kind: compare}
  - {message: "where are rents lowest?", kind: compare, areas: [Sutton, Cheam], aspects: [price]}
  - {message: "where else is good for pubs?", kind: recommend}

an area can be dropped from a comparison:
  - {message: "Compare Sutton, Cheam and Morden on schools"}
  - {message: take out Cheam, kind: compare, areas: [Sutton, Morden], aspects: [schools]}

a corrected name replaces the one that it resembles:
  - {message: Compare East Ham and Ilford on safety}
  - {message: "sorry, West Ham instead", kind: compare, areas: [West Ham, Ilford]}

the other one is the rest of a pair:
  - {message: Compare Sutton and Cheam}
  - {message: "is the second one green?", areas: [Cheam]}
  - {message: "and the other?", areas: [Sutton], aspects: [green-nature]}

where the locals go is a question about the area in view:
  - {message: "Is Pinner quiet?"}
  - {message: where do people go for lunch, kind: assess, areas: [Pinner], aspects: [dining]}

a request for a judgement leaves the trends:
  - {message: "How has Catford changed?", kind: trends}
  - {message: "any decent shops?", kind: assess, areas: [Catford], aspects: [shopping]}

an unanswered question passes its aspect on:
  - {message: "Are the parks in Leeds good?", kind: unknown_place}
  - {message: "How are they in Ealing?", kind: assess, areas: [Ealing], aspects: [green-nature]}

where is, then, searches for what the last area lacked:
  - {message: "Is Mayfair cheap?"}
  - {message: "so where is?", kind: recommend, aspects: [price]}

a bare number changes the commute:
  - {message: "1 bed, 20 minutes to Moorgate", kind: recommend}
  - {message: 35 is ok, limits: {bedrooms: 1, commute: [{to: Moorgate, minutes: 35}]}}
  - {message: "not Moorgate, Holborn", limits: {bedrooms: 1, commute: [{to: Holborn, minutes: 35}]}}

a text that was asked for is analysed:
  - {message: "Can you analyse some text?", kind: clarify}
  - {message: The restaurants in Tooting are wonderful., kind: analyse, areas: [Tooting], aspects: [dining]}

a place that is only mentioned is no limit:
  - message: "Somewhere leafy for £1,700 a month please, my sister was in Holborn once and hated it"
    kind: recommend
    limits: {rent_pcm: 1700}

no and another name corrects the area, where there is no search:
  - {message: "Is Finchley quiet?"}
  - {message: "ha no FINSBURY PARK", kind: assess, areas: [Finsbury Park], aspects: [quiet]}

a clipped question about a new area keeps the aspect:
  - {message: "Is burglary common in Sutton?"}
  - {message: "Is it in Cheam?", kind: assess, areas: [Cheam], aspects: [safety]}
  - {message: "Has it become any safer?", kind: trends, areas: [Cheam], aspects: [safety]}

what it has to be is one more wish:
  - {message: "Somewhere within 40 minutes of Victoria"}
  - {message: "I have a dog so it has to be green", kind: recommend, aspects: [green-nature]}
  - {message: "I put 40, but it's more like 25", limits: {commute: [{to: Victoria, minutes: 25}]}}

a search of quotes goes on with another word:
  - {message: "Find comments using the word foxes", kind: evidence}
  - {message: "any that refer to squirrels?", kind: evidence}
