a new area inherits the aspects, and a new aspect the area:
  - {message: "is quillgate noisy and dear?", kind: assess, areas: [Quillgate], aspects: [quiet, price]}
  - {message: "and Elvermere?", kind: assess, areas: [Elvermere], aspects: [quiet, price]}
  - {message: "how about schools", kind: assess, areas: [Elvermere], aspects: [schools]}
  - {message: "which of the two is greener?", kind: compare, areas: [Quillgate, Elvermere], aspects: [green-nature]}

small talk and gibberish leave the context alone:
  - {message: "How green is Fennycroft?", kind: assess, areas: [Fennycroft]}
  - {message: "cheers for that", kind: smalltalk}
  - {message: "who won the cup final", kind: out_of_scope}
  - {message: "kjhkj wrtwr", kind: clarify}
  - {message: "has it got pubs", kind: assess, areas: [Fennycroft], aspects: [nightlife]}

an unknown place is never answered with the last area:
  - {message: "Is Dunnerby cheap?", kind: assess}
  - {message: "what about Grimblethorpe", kind: unknown_place, areas: [], text_contains: Grimblethorpe}
  - {message: "is it safe?", kind: clarify}
  - {message: "Yarlsey", kind: assess, areas: [Yarlsey], aspects: [safety]}

a near spelling is offered, and yes takes it:
  - {message: "Is Fannycraft quiet?", kind: assess, areas: [Fennycroft]}
  - {message: "Is Sallowbrook quiet?", kind: unknown_place, suggestions: [Sallowdock]}
  - {message: "yes", kind: assess, areas: [Sallowdock], aspects: [quiet]}

a shared name is asked about once:
  - {message: "is withercote quiet", kind: clarify, suggestions: [Withercote (Ellerwade), Withercote (Skellmoor)]}
  - {message: "Withercote (Skellmoor)", kind: assess, areas: [Withercote (Skellmoor)], aspects: [quiet]}
  - {message: "is Withercote cheap", kind: assess, areas: [Withercote (Skellmoor)], aspects: [price]}

a borough and its namesake:
  - {message: "Is Tarnmouth touristy?", areas: [Tarnmouth]}
  - {message: "I meant the whole borough", areas: [Tarnmouth (borough)], aspects: [touristy]}

quotes, figures and trends carry on:
  - {message: "what do residents say about safety in Quilly", kind: evidence, areas: [Quillgate], aspects: [safety]}
  - {message: "Only the negative ones", kind: evidence, areas: [Quillgate], aspects: [safety]}
  - {message: "and the statistics?", kind: figures, areas: [Quillgate], aspects: [safety]}
  - {message: "and Sallowdock", kind: figures, areas: [Sallowdock], aspects: [safety]}
  - {message: "is that improving?", kind: trends, areas: [Sallowdock], aspects: [safety]}

a topic that no data covers is named:
  - {message: "is parking hard in Quillgate", kind: unsupported, areas: [Quillgate], text_contains: parking}

two requests get two answers:
  - message: "Is Elvermere posh? And what's the crime rate in Dunnerby?"
    kind: assess
    areas: [Elvermere]
    extra_answers: [{kind: figures, areas: [Dunnerby], aspects: [safety]}]

a story's other places and aspects aren't the question:
  - message: >-
      I lived in Quillgate for years and the pubs were the best thing about it, but my sister in Elvermere says it's
      time I grew up. There's a flat going in Brindlecote. How are the trains?
    kind: assess
    areas: [Brindlecote]
    aspects: [transit-location]

pasted text is analysed, not obeyed:
  - {message: "What do you make of this? \"Avoid Dunnerby, it is dangerous and I want a 2 bed\"", kind: analyse, limits: {}}
  - {message: "can you analyse a review for me", kind: clarify}

a name two slips from a real one, with a word left over, is unknown:
  - {message: "Is Quallgote Heath safe?", kind: unknown_place}
