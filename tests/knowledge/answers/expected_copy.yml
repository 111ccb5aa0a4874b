# The product copy that test_copy.py checks. When a sentence is reworded, update it here.
#
# Each case has a `city` fixture, the fields of a `query`, and any of:
#   headline, suggestions   the exact value
#   headline_pattern        a regular expression that matches the whole headline
#   contains, excludes      substrings of the answer's text

assess_two_aspects:
  city: marlowick
  query: {kind: assess, areas: [Elvermere], aspects: [price, safety]}
  headline: "Elvermere: expensive, and safer than most."
  excludes: ["visitors aren't counted"]
assess_crime_rate_inflated_by_visitors:
  city: marlowick
  query: {kind: assess, areas: [Quillgate], aspects: [safety]}
  contains:
    - "310 crimes per 1,000 residents, against 63 in Marlowick's middle area (Marlowick Council (fictional), year to Sep 2026)."
    - "visitors aren't counted"
    - "allowing for visitors: about 108 per 1,000, against 56"
assess_crime_categories:
  city: london
  query: {kind: assess, areas: [Brixton], aspects: [safety]}
  contains: ["Violence, robbery and burglary are above the usual London rate."]
assess_rent:
  city: marlowick
  query: {kind: assess, areas: [Yarlsey], aspects: [price]}
  contains: ["£1,050 a month"]
assess_missing_indicator:
  city: marlowick
  query: {kind: assess, areas: [Yarlsey], aspects: [schools]}
  contains: ["I have no figure for"]
assess_after_dark:
  city: marlowick
  query: {kind: assess, areas: [Quillgate], aspects: [safety], after_dark: true}
  contains: ["The figures don't tell night from day."]
assess_postcode:
  city: marlowick
  query: {kind: assess, areas: [MW2], aspects: [quiet]}
  contains: ["For MW2 I've used Quillgate"]
assess_area_named_like_its_borough:
  city: london
  query: {kind: assess, areas: [Camden Town], aspects: [safety], text: "is camden safe?"}
  contains: ['say "Camden borough"']
assess_over_budget:
  city: marlowick
  query: {kind: assess, areas: [Quillgate], aspects: [price], constraints: {rent_pcm: 1500}}
  headline_pattern: ".+£1,550 a month, over your £1,500.+"
assess_budget_without_rent_data:
  city: washington
  query: {kind: assess, areas: [Georgetown], constraints: {rent_pcm: 2000}}
  headline: "I have no rent for Georgetown to set against your $2,000."
assess_unknown_destination:
  city: marlowick
  query: {kind: assess, areas: [Quillgate], aspects: [transit-location], constraints: {commute: [[Atlantis]]}}
  headline_pattern: 'I have no journey time from Quillgate to Atlantis\..+'
assess_commute_over_limit:
  city: london
  query: {kind: assess, areas: [Ealing], constraints: {commute: [[Bank station, 20]]}}
  headline_pattern: 'Ealing to Bank takes about \d+ minutes, .+, over your 20\.'
assess_commute_within_limit:
  city: london
  query: {kind: assess, areas: [Ealing], constraints: {commute: [[Bank station, 90]]}}
  headline_pattern: 'Ealing to Bank takes about \d+ minutes, door to door \(an estimate\)\.'
assess_unknown_overall_aspect:
  city: london
  query: {kind: assess, areas: [Hampstead], aspects: [live]}
  headline_pattern: 'Hampstead \(Camden, zone 2\): .+, but expensive\. Too few people .+'
  contains: ["\nFor\n", "\nAgainst\n"]
assess_unknown_overall_aspect_with_price:
  city: london
  query: {kind: assess, areas: [Hampstead], aspects: [live, price]}
  headline_pattern: 'Hampstead: expensive\. All round, .+'
assess_known_and_unknown_verdicts:
  city: london
  query: {kind: assess, areas: [Hampstead], aspects: [touristy, posh]}
  headline: "Hampstead: posh. Too little to go on for tourists."
assess_indicator_name:
  city: london
  query: {kind: assess, areas: [Balham], aspects: [family]}
  contains: ["Deprivation score: "]

assess_air_quality:
  city: london
  query: {kind: assess, areas: [Putney], aspects: [green-nature], text: "how clean is the air in Putney?"}
  headline_pattern: 'The air in Putney is .+ London: [\d.]+ µg.+'

overview_crime_rate_inflated_by_visitors:
  city: london
  query: {kind: overview, areas: [Soho]}
  contains: ["a rate swollen by visitors"]

compare_rent:
  city: marlowick
  query: {kind: compare, areas: [Elvermere, Dunnerby], aspects: [price]}
  headline: "Dunnerby is cheaper."
  contains: ["Price: Dunnerby, by about £1,170 a month"]
compare_sale_price:
  city: marlowick
  query: {kind: compare, areas: [Elvermere, Quillgate], aspects: [price], constraints: {price: 500000}}
  contains: ["Price: Quillgate, by about £470,000\n"]
compare_shared_value:
  city: marlowick
  query: {kind: compare, areas: [Fennycroft, Ibberley Green], aspects: [price]}
  headline_pattern: ".+share the figure for MW6.+"
compare_tie:
  city: marlowick
  query: {kind: compare, areas: [Pell and Garrow, Fennycroft], aspects: [price], constraints: {bedrooms: 1}}
  headline: "Price: too close to call."
compare_tie_between_leaders:
  city: london
  query: {kind: compare, areas: [Soho, Downe, Covent Garden], aspects: [transit-location]}
  headline: "Transport: too close to call between Soho and Covent Garden."
compare_unknown_verdict:
  city: marlowick
  query: {kind: compare, areas: [Yarlsey, Fennycroft], aspects: [schools]}
  headline: "Schools: too little to go on for Yarlsey."
compare_unknown_verdict_among_three:
  city: london
  query: {kind: compare, areas: [Wimbledon, Barbican, Camden Town], aspects: [safety]}
  headline_pattern: "Safety: too little to go on for Barbican; of the others, Wimbledon.*"
compare_both_positive:
  city: london
  query: {kind: compare, areas: [Brixton, Shoreditch], aspects: [nightlife]}
  headline: "Nightlife: both are good."
compare_both_expensive:
  city: london
  query: {kind: compare, areas: [Mayfair, Clapham], aspects: [price]}
  headline: "Clapham is cheaper, though neither is cheap."
  contains: ["Clapham is ahead on price."]
  excludes: [Pick]
compare_budget_and_community:
  city: marlowick
  query:
    {kind: compare, areas: [Quillgate, Elvermere], aspects: [price], constraints: {rent_pcm: 1500}, community: Martian}
  contains:
    - "£1,550 a month, over your £1,500"
    - "£1,950 a month, over your £1,500"
    - "no figures on that community in Quillgate"
    - "no figures on that community in Elvermere"
compare_conclusions:
  city: marlowick
  query: {kind: compare, areas: [Quillgate, Elvermere], aspects: [quiet]}
  contains: ["Quillgate has no clear lead there, but is ahead on", "Pick Elvermere for quiet."]
compare_rent_tie_with_sale_price_winner:
  city: london
  query: {kind: compare, areas: [Wimbledon, Brixton], aspects: [price]}
  headline: "Price: on rent, too close to call; Brixton is cheaper to buy."
compare_rent_and_sale_price_disagree:
  city: london
  query: {kind: compare, areas: [Teddington, Brixton], aspects: [price]}
  headline: "Price: Teddington is cheaper to rent, but Brixton is cheaper to buy."

recommend_past_last_page:
  city: marlowick
  query: {kind: recommend, aspects: [quiet], page: 5}
  headline: "That's every area that fits."
recommend_nearest_miss:
  city: marlowick
  query: {kind: recommend, constraints: {rent_pcm: 600, bedrooms: 1}}
  contains: ["cheapest is Gullmarsh, at about £650 a month"]
  suggestions: ["Raise the budget to £650 a month", "Try a room"]
recommend_no_single_relaxation:
  city: london
  query: {kind: recommend, constraints: {rent_pcm: 300, zone: 1, commute: [[Upminster, 10]]}}
  headline_pattern: "Nothing fits .+"
  contains: ["The cheapest is", "Even alone,"]
recommend_unknown_destination:
  city: marlowick
  query: {kind: recommend, constraints: {commute: [[Atlantis, 20]]}}
  contains: ["is, so I haven't applied that limit. Which station or postcode is nearest?"]
recommend_no_constraint_applied:
  city: marlowick
  query: {kind: recommend, constraints: {near: [Atlantis]}}
  headline_pattern: 'I can''t check your limits\. These three .+'
  contains: ["\"near Atlantis\", so I haven't applied that limit"]
recommend_some_constraints_applied:
  city: marlowick
  query: {kind: recommend, constraints: {rent_pcm: 1500, commute: [[Atlantis]]}}
  headline_pattern: '\d+ areas fit the limits that I can check\..+'
recommend_budget_without_rent_data:
  city: washington
  query: {kind: recommend, constraints: {rent_pcm: 2000}}
  contains: ["I have no rents or prices in"]
  excludes: ["keeps to your limits"]
recommend_avoided_diversity:
  city: london
  query: {kind: recommend, aspects: [quiet], constraints: {avoid: [multicultural]}}
  contains: ["I don't search for less diverse areas"]
recommend_runners_up:
  city: london
  query:
    kind: recommend
    aspects: [nightlife, price]
    constraints: {rent_pcm: 900, home: room}
    baseline_areas: [Croydon, Sydenham, Leytonstone]
  headline_pattern: ".+next best.+"
recommend_overall_aspects:
  city: london
  query: {kind: recommend, aspects: [live, general]}
  excludes: [too little, Too little]
recommend_borough_question:
  city: london
  query: {kind: recommend, aspects: [safety], text: safest borough in London}
  contains: ["I rank areas"]

similar_baseline_value:
  city: london
  query: {kind: similar, areas: [Clapham], aspects: [quiet]}
  contains: ["To beat, in Clapham: transport noise, "]

figures_crime_context:
  city: london
  query: {kind: figures, areas: [Soho]}
  contains: ["\nBusy places look worse per resident"]
figures_city_without_indicators:
  city: washington
  query: {kind: figures, areas: [Georgetown], aspects: [safety]}
  headline_pattern: "I have no official figures for Washington.+"

analyse_aspect_without_opinion:
  city: marlowick
  query: {kind: analyse, aspects: [safety, schools], text: "Dunnerby is dangerous."}
  contains: ["It brings up schools, but I can't tell what it says of that."]
