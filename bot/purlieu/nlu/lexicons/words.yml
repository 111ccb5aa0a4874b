# Word lists, in lower case without apostrophes.

# A message with only these besides a place or an aspect continues the last question.
connectives: >-
  a, about, actually, again, ah, alright, also, an, and, autocorrect, but, cool, for, hmm, how, hows, i, in, instead, is,
  it, mean, meant, no, now, of, oh, ok, okay, on, oops, or, over, please, pls, question, right, same, so, some, sorry, soz,
  that, the, then, there, thing, tho, though, to, too, try, typo, wb, wbu, well, what, whats

# Real words that the chat model's vocabulary lacks. They are never corrected.
dictionary: >-
  alright, anywhere, autocorrect, bro, bruv, chatbot, cheers, commutable, couldnt, cuppa, didnt, doesnt, dont, dunno,
  flatmate, flatshare, fam, gentrification, gentrified, gentrifying, gimme, gonna, gotta, haha, hasnt, havent, hiya,
  hmm, hmmm, housemate, houseshare, howdy, hows, idk, imo, innit, isnt, arent, ive, kinda, lol, lmao, mate, max, meh,
  mins, nah, nope, okay, omg, oops, pcm, pcw, pls, plz, postcode, ppl, prob, purlieu, quid, rightmove, shortlist,
  shouldnt, soz, stats, tbh, thats, theres, theyre, thx, tho, uni, urgh, vibe, vibey, villagey, walkable, wanna, wasnt,
  wfh, whats, whereabouts, wheres, whos, wont, wouldnt, wbu, yep, youre, youd, yup, zoopla, reddit, airbnb, google,
  mumsnet, tripadvisor, chatgpt, english, british, britain, england, uk, nhs, tfl, ons, christmas, easter, monday,
  tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july, august,
  september, october, november, december, victorian, georgian, edwardian, covid, brexit, olympics, cant, aint, hadnt,
  werent, mustnt, neednt, weve, youve, theyve, theyd, theyll, youll, itll, itd, shes, hes, heres, lets, wouldve,
  anywheres, owt, nowt, summat, fussed, faff, sarf, ish, craic, ting, mandem, peng, bare, ends, mon, tue, tues, wed,
  weds, thu, thur, thurs, fri, sat, sun, jan, feb, sept, oct, nov, dec, warts, autistic, chap, rant, perk, ethic, prim,
  mull, topple, migraine, familial, blocker, backer, grad, pant, clam, fixes

# Words that a typo is corrected to, besides those of the other lexicons.
keywords: >-
  about, affordable, alternative, analyse, anywhere, area, areas, average, bedroom, bedrooms, better, between, borough,
  budget, central, changed, changing, comments, commute, compare, compared, comparison, difference, east, evidence,
  except, figures, hello, hour, improving, information, instead, living, looking, maximum, minutes, month, monthly,
  negative, neighbourhood, neighbourhoods, night, north, numbers, official, opinions, people, please, positive, quotes,
  recommend, residents, reviews, second, similar, somewhere, south, statistics, studio, suggest, thanks, there, trend,
  under, versus, week, weekly, west, what, where, which, within, work, zone, like, kindest

# Abbreviations, and common misspellings that are too far from their word to be found by edit distance.
shorthand:
  resteraunt: restaurant
  resteraunts: restaurants
  restraunts: restaurants
  abt: about
  gd: good
  gud: good
  hw: how
  nr: near
  ppl: people
  u: you
  wat: what
  wot: what
  wats: whats
  wots: whats
  nite: night
  wd: would
