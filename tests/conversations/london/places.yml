slips and nicknames:
  - {message: "is streatam afordable", kind: assess, areas: [Streatham], aspects: [price]}
  - {message: "stoke newingtn resteraunts", kind: assess, areas: [Stoke Newington], aspects: [dining]}
  - {message: "is south ken quite", kind: assess, areas: [South Kensington], aspects: [quiet]}
  - {message: "wots the craic with kilburn", kind: overview, areas: [Kilburn]}

postcodes and stations are answered for by their areas:
  - {message: "how noisy is se154ql", kind: assess, areas: [Peckham]}
  - {message: "are there parks near Brixton tube?", kind: assess, areas: [Brixton], aspects: [green-nature]}

names that are ordinary words:
  - {message: "angel or bow for pubs", kind: compare, areas: [Angel, Bow]}
  - {message: "somewhere green with a bank on the high street", kind: recommend, limits: {}}

places elsewhere:
  - {message: "Is Stratford-upon-Avon nice?", kind: unknown_place}
  - {message: "how safe is Kingston, Jamaica", kind: unknown_place}
  - {message: "Moving from Glasgow. Is Walthamstow safe?", kind: assess, areas: [Walthamstow]}

one of two is picked by a landmark:
  - {message: "how cheap is Hayes", kind: clarify}
  - {message: "the one near Heathrow", areas: [Hayes (Hillingdon)], aspects: [price]}

one of two is picked by its county:
  - {message: "how cheap is Hayes", kind: clarify}
  - {message: "the Kent one", areas: [Hayes (Bromley)]}

one of two is picked by the compass:
  - {message: "tell me about Grove Park", kind: clarify}
  - {message: "the one in west London", kind: overview, areas: [Grove Park (Hounslow)]}

one of two is picked in the same breath:
  - {message: "What's Plaistow like, the one near West Ham", kind: overview, areas: [Plaistow (Newham)]}
  - {message: "is Belmont in Sutton safe", kind: assess, areas: [Belmont (Sutton)]}

out of a list is not out of a former home:
  - {message: "out of sutton, cheam and morden which is greenest", kind: compare, areas: [Sutton, Cheam, Morden]}

an everyday name is a place before a word for a station:
  - {message: "would i feel safe outside manor house tube", kind: assess, areas: [Manor House]}

a place that is taken back is not compared:
  - {message: "The flat is in Balham, no wait, it's in Tooting. Is it quiet?", kind: assess, areas: [Tooting]}

somewhere that works for both is two commutes:
  - message: an area that works for both Victoria and Euston
    limits: {commute: [{to: Victoria, minutes: null}, {to: Euston, minutes: null}]}
