one area of a comparison is replaced:
  - {message: "compare Balham and Tooting for pubs", kind: compare}
  - {message: "replace Balham with Brixton", kind: compare, areas: [Brixton, Tooting], aspects: [nightlife]}
  - {message: "not Tooting, Catford", kind: compare, areas: [Brixton, Catford], aspects: [nightlife]}

an area that is taken back isn't answered for:
  - {message: "I wasn't talking about Ealing, I mean Acton, is it quiet", kind: assess, areas: [Acton], aspects: [quiet]}

the missing area is supplied:
  - {message: "is it noisy?", kind: clarify}
  - {message: "I was talking about Leyton", kind: assess, areas: [Leyton], aspects: [quiet]}

a partner's commute is withdrawn:
  - {message: "30 minutes to Bank for me and 45 minutes to Euston for her", kind: recommend}
  - {message: "forget her commute", kind: recommend, limits: {commute: [{to: Bank, minutes: 30}]}}
