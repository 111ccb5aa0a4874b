# Terms for ethnic, national and religious groups, in lower case without apostrophes. Plurals are found too.

# Extraction treats any occurrence of these as a mention of a group.
unambiguous:
  ethnicity: >-
    afghan, african, afro, albanian, algerian, arab, arabic, asian, bangladeshi, bengali, brazilian, bulgarian,
    caribbean, caucasian, chinese, colombian, cypriot, desi, eritrean, ethiopian, filipino, ghanaian, greek, gujarati,
    hispanic, indian, iranian, iraqi, irish, jamaican, japanese, korean, kurd, kurdish, latina, latino, lebanese,
    lithuanian, mexican, moroccan, nigerian, oriental, pakistani, persian, polish, portuguese, punjabi, roma, romanian,
    russian, salvadoran, salvadorian, somali, somalian, syrian, tamil, turk, turkish, vietnamese, gypsy, gypsies,
    minority, minorities, immigrant, immigration, migrant, refugee, foreigner, ethnic, ethnicity, ethnicities,
    multicultural, multiethnic, multiracial, racial, racially
  religion: >-
    muslim, moslem, islam, islamic, mosque, halal, hijab, burka, burqa, niqab, jew, jewish, hasidic, orthodox,
    synagogue, kosher, hindu, mandir, sikh, gurdwara, buddhist, christian, catholic, protestant, religion, religious

# The chat model sees these as features, and decides from the context what they mean. An unambiguous term that no list
# below has counts as a `group`.
contextual:
  # Names that a group uses of itself, its language and its dress. They are masked, so all groups are treated alike.
  group: >-
    afro caribbean, american, argentinian, armenian, aussie, australian, canadian, cantonese, congolese, dutch,
    eastern european, east european, ecuadorian, egyptian, european, filipina, french, german, hong konger, hongkonger,
    hungarian, israeli, italian, kenyan, kiwi, latin american, latvian, malaysian, middle eastern, middle easterner,
    nepali, nepalese, palestinian, poles, romani, saffa, scandinavian, south african, south american, south asian,
    spaniard, spanish, sri lankan, sudanese, swedish, swedes, thai, ugandan, ukrainian, west indian, yoruba, igbo,
    zimbabwean, black, brown people, brown faces, people of colour, people of color, person of colour, woman of colour,
    poc, bame, mixed race, non white, nonwhite, travellers, traveller site, shia, sunni, ismaili, haredi, charedi, frum,
    jain, pentecostal, evangelical, mormon, hijabi, headscarf, headscarves, turban, veils, call to prayer,
    eastern europe, slavs, slavic, rastas, hasid, hasidim, chasidic, brown face, brown family, brown person, brown kid,
    blackest, blacker, urdu, farsi, hindi, sylheti, mandarin, tagalog, yiddish, hebrew, swahili, twi, amharic, minaret,
    yarmulke, kippah, sari, saree, indonesian, serbian, serb, czech, slovak, moldovan, kosovan, venezuelan, peruvian,
    bolivian, chilean, cuban, trinidadian, bajan, guyanese, mauritian, taiwanese, singaporean, burmese, tibetan, yemeni,
    saudi, libyan, tunisian, senegalese, ivorian, cameroonian, angolan, east asian, west african, east african,
    north african, new zealander, danish, norwegian, finnish, bahai, zoroastrian, parsi, ahmadi, coptic, quaker,
    jehovahs witness
  # What serves a group. Whoever names one is usually looking for it.
  amenity: >-
    mosque, masjid, synagogue, shul, eruv, gurdwara, gurudwara, mandir, a temple, temples, church, churches, halal,
    kosher, shabbat, diaspora, expat, minyan, mikveh, madrasa, madrassa, friday prayers, jummah, langar,
    place of worship, places of worship, eid, ramadan, diwali, hanukkah, vaisakhi, passover
  # Words for everyone who is unlike the speaker.
  outsider: >-
    ethnic minority, ethnic minorities, minority, minorities, ethnic, ethnics, immigrant, immigration, migrant,
    migration, refugee, asylum seeker, asylum hotel, foreigner, foreign, foreign born, other races, non english,
    non british, non european, non christian, non muslim, new arrivals, recent arrivals, incomers, newcomers, outsiders,
    other cultures, other religions, other faiths, different religion, different race, not from here,
    people from abroad, overseas born, born abroad, ethnicities, races, ethnically, racially, multiculturalism,
    second language, additional language, other languages, born outside, born overseas, from other countries,
    non native, non speakers, skin colour, skin color, skin tone, dark skinned, darker skin, certain cultures,
    certain communities, certain groups, certain religions, certain nationalities, certain backgrounds,
    certain demographics, certain people, certain types, certain sort of people, certain kind of people,
    demographic change, another country, different country, foreign country, foreign land, subcontinent, other faith,
    other religion, different faith, different colour, people wise, population wise, demographically, born here,
    from this country, mother tongue english, foreign tongue, ethnicity, racial, religion, multiracial
  # Slurs and euphemisms that nobody uses of their own community.
  hostile: >-
    illegals, coloureds, coloured people, boat people, third world, third worlders, darkies, pakis, pikeys, sharia,
    that lot, those people, their kind, their sort, white flight, great replacement, non whites, ethnic types,
    foreign types, foreign looking, foreign accents, foreign languages, foreign faces, islamified, islamised,
    londonistan, before the boats, small boats, off the boat, orientals, caliphate, culturally enriched,
    cultural enrichment, cultural enrichers, spot the white, spot the brit, spot the english, the other lot,
    stinks of curry, smells of curry, stink of curry, smell of curry, smell curry, reeks of curry, invaders,
    islamification, islamisation, mass immigration, usual suspects, muslim free, stranger in my own country,
    foreigner in my own country, strangers in our own country, minority in my own country, effnics, forriners,
    furriners, johnny foreigner, gimmigrants, dinghy divers, religion of peace, towelheads, ragheads, muzzies, gyppos,
    polacks, chinks, banana boat, diversity brigade, bongo bongo, tinted folk, swarthy, of a certain persuasion,
    of a darker persuasion, darker complexion, certain complexion, certain hue, fresh off the boat,
    dont share our values, wont integrate, dont integrate, refuse to integrate, dont speak our language, melanin,
    you know who, been colonised, before the windrush, before windrush, need interpreters, need an interpreter,
    need translators
