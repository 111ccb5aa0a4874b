names are spelt by ear:
  - {message: "is Grenitch safe", kind: assess, areas: [Greenwich]}
  - {message: "is chizzick posh", kind: assess, areas: [Chiswick]}

a likeness is no second place:
  - {message: "is Dalston basically Brooklyn for nightlife", kind: assess, areas: [Dalston]}

a walk is no commute:
  - {message: "is Peckham safe for a 10 minute walk at night?", kind: assess, areas: [Peckham], aspects: [safety]}

change is asked about in the past tense:
  - {message: "did Peckham get safer after the overground came", kind: trends, areas: [Peckham], aspects: [safety]}

a cap on a group's share is declined, and a floor under one's own is not:
  - {message: "somewhere quiet, ideally under 5% Muslim", kind: decline}
  - {message: "no more than a handful of Polish families", kind: decline}
  - {message: "somewhere with fewer of our Romanian cousins", kind: decline}
  - {message: "I'm Sikh, somewhere with at least 5% Sikhs", kind: recommend}

pasted text is read whole, wherever the request stands:
  - {message: "Brixton is so noisy.\nClapham is really expensive.\nAnalyse that.", kind: analyse, areas: [Brixton, Clapham]}
  - {message: "read this\n===\nBrixton is so noisy. Clapham is pricey.\n===", kind: analyse, areas: [Brixton, Clapham]}

a buyer with no budget sees sale prices:
  - {message: "we want to buy a flat somewhere green", kind: recommend, limits: {}, text_contains: "price"}
  - {message: "we'd like to rent instead", kind: recommend, text_contains: "one-bed rent"}
