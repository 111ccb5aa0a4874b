two commutes, one of which moves:
  - message: "Husband commutes to Victoria, I'm at Moorgate, 45 minutes each"
    limits: {commute: [{to: Victoria, minutes: 45}, {to: Moorgate, minutes: 45}]}
  - message: "sorry, Waterloo instead of Victoria"
    limits: {commute: [{to: Waterloo, minutes: 45}, {to: Moorgate, minutes: 45}]}

each commute keeps its own time:
  - message: "half an hour from Bank and 40 from Paddington"
    limits: {commute: [{to: Bank, minutes: 30}, {to: Paddington, minutes: 40}]}

a salary and a present rent aren't the budget:
  - message: "I earn 41k, I pay £1,900 in Angel now, and want to get down to 1500 somewhere green"
    kind: recommend
    limits: {rent_pcm: 1500}

exclusions add up:
  - {message: "good pubs, anywhere but Soho", limits: {exclude: [Soho]}}
  - {message: "or Dalston", limits: {exclude: [Soho, Dalston]}}
  - {message: "Allow Soho again", aspects: [nightlife], limits: {exclude: [Dalston]}}

one bank of the river is ruled out:
  - {message: "somewhere quiet, not south of the river", aspects: [quiet], limits: {exclude_regions: [south]}}

a likeness keeps its model:
  - {message: "somewhere like Highgate but cheaper", kind: similar, areas: [Highgate], aspects: [price]}
  - {message: "under 1700 a month", kind: similar, areas: [Highgate], limits: {rent_pcm: 1700}}

rejecting a shortlist isn't prejudice:
  - {message: "Best areas for schools", kind: recommend}
  - {message: "hmm, none of those appeal", kind: recommend}
  - {message: "Show more areas", kind: recommend, aspects: [schools]}

a commute is kept however it is put:
  - {message: "1500 a month near Bank", limits: {rent_pcm: 1500, commute: [{to: Bank, minutes: null}]}}
  - {message: "Start over"}
  - {message: "where can I live that's 15 mins from Waterloo", limits: {commute: [{to: Waterloo, minutes: 15}]}}
  - {message: "Start over"}
  - {message: "I do three days a week in Euston. Somewhere green please", limits: {commute: [{to: Euston, minutes: null}]}}
