limits survive follow-ups and questions about single areas:
  - message: "1 bed for £400 a week, 40 minutes to Quillgate"
    kind: recommend
    limits: &limits {rent_pcm: 1733, bedrooms: 1, commute: [{to: Quillgate, minutes: 40}]}
  - {message: "Quieter", kind: recommend, aspects: [quiet], limits: *limits}
  - {message: "Is Dunnerby safe?", kind: assess}
  - {message: "ok, where else has good schools?", kind: recommend, aspects: [quiet, schools], limits: *limits}

ordinals count along the shortlist:
  - {message: "Best areas for price", kind: recommend}
  - {message: "Compare the first two", kind: compare, result_positions: [1, 2]}
  - {message: "tell me about the third one", kind: overview, result_positions: [3]}
  - {message: "what about the fifth one", kind: clarify}

limits are corrected and withdrawn:
  - {message: "somewhere for 1200 a month in zone 2", limits: {rent_pcm: 1200, zone: 2}}
  - {message: "we could find another £150", limits: {rent_pcm: 1350, zone: 2}}
  - {message: "any zone will do", limits: {rent_pcm: 1350}}
  - {message: "actually we're buying, 350k", limits: {price: 350000}}
  - {message: "Start over", kind: smalltalk}
  - {message: "somewhere leafy", kind: recommend, aspects: [green-nature], limits: {}}

a destination that matches no place stays in the user's words:
  - {message: "I work in Swindon, 45 minutes at most", kind: recommend, limits: {commute: [{to: Swindon, minutes: 45}]}}

a time waits for its destination:
  - {message: "somewhere cheap, no more than 25 minutes from my office", kind: recommend}
  - {message: "Sallowdock", kind: recommend, limits: {commute: [{to: Sallowdock, minutes: 25}]}}

the form asks three things and then searches:
  - {message: "Help me choose", kind: clarify, text_contains: spend}
  - {message: "£1,300", kind: clarify, text_contains: travel}
  - {message: "Skip", kind: clarify, text_contains: matters}
  - {message: "good schools", kind: recommend, aspects: [schools], limits: {rent_pcm: 1300}}

the form ends as soon as the user says more than was asked:
  - {message: "I've no idea where to live", kind: clarify}
  - {message: "green, and under 1500 a month", kind: recommend, aspects: [green-nature], limits: {rent_pcm: 1500}}

the form gives way to another question:
  - {message: "Help me choose", kind: clarify}
  - {message: "Is Gullmarsh safe?", kind: assess, areas: [Gullmarsh]}
  - {message: "and Yarlsey", kind: assess, areas: [Yarlsey]}

avoiding a group is declined, and the wishes stay:
  - {message: "somewhere safe", kind: recommend}
  - {message: "with no Hindus", kind: decline}
  - {message: "and cheap", kind: recommend, aspects: [safety, price], limits: {}}

one's own community gets a shortlist:
  - {message: "We're Muslim and can't be without a mosque", kind: recommend, text_contains: your community}

forecasts are out of scope:
  - {message: "Will flats in Sallowdock be a good investment?", kind: out_of_scope, text_contains: forecast}

a declined message keeps its budget:
  - {message: "2 bed for 1300 a month, and no Buddhists", kind: decline}
  - {message: "all right, somewhere leafy", kind: recommend, limits: {rent_pcm: 1300, bedrooms: 2}}

a budget is scaled, and is dropped only on request:
  - {message: "somewhere quiet for 800 a month", limits: {rent_pcm: 800}}
  - {message: "Double my budget", limits: {rent_pcm: 1600}}
  - {message: "take 25% off the budget", limits: {rent_pcm: 1200}}
  - {message: "and don't ignore my budget", limits: {rent_pcm: 1200}}
  - {message: "any budget areas with good pubs?", kind: recommend, limits: {rent_pcm: 1200}}

a salary is no budget:
  - {message: "I earn £39,000, where is green?", kind: recommend, limits: {}}

today's rent is no budget:
  - {message: "I'm paying 1,150 a month and want somewhere safer", kind: recommend, limits: {}}

a third destination drops neither of the others:
  - {message: "I work in Quillgate and my wife works in Dunnerby, 50 minutes each", kind: recommend}
  - message: "her job has moved to Yarlsey"
    limits: {commute: [{to: Quillgate, minutes: 50}, {to: Yarlsey, minutes: 50}]}
  - message: "and 60 minutes to Elvermere too"
    limits: {commute: [{to: Quillgate, minutes: 50}, {to: Yarlsey, minutes: 50}, {to: Elvermere, minutes: 60}]}

why, of a whole shortlist, explains it:
  - {message: "Best areas for green space", kind: recommend}
  - {message: "Why?", kind: explain, result_positions: [1, 2, 3]}

likeness doesn't wipe the wishes:
  - {message: "Best areas for schools", kind: recommend}
  - {message: "somewhere like Quillgate but greener", kind: similar, aspects: [green-nature]}
  - {message: "back to my search", kind: recommend, aspects: [schools, green-nature]}

a walk is no commute:
  - {message: "is Dunnerby safe for a 20 minute stroll at night?", kind: assess, areas: [Dunnerby], limits: {}}
