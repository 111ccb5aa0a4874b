# Model-written. `grammar.py` describes the format. Private and harmless clauses share frames, so that no frame predicts a label.
sentence: |
  {opinion}, {clause}. | {opinion} because {clause}. | {clause}, {opinion}. | {clause} and {opinion}. | {clause}, so {opinion}.
  {opinion} and {clause}. | {opinion} but {clause}. | {opinion} since {clause}. | {clause}. | {clause}. | {opinion} - {clause}
  {opinion}; {clause}. | {opinion} ({clause}). | {opinion}: {clause}! | {clause}, which is why {opinion}. | {opinion} now that {clause}.
  {quality} area, {clause}. | {clause}, that's how {quality} {area} is. | {clause}, {quality} area. | {opinion}, although {clause}.
  {opinion} {cause} {subject}. | {cause} {subject}, {opinion}. | {opinion}, {aside} {subject}. | {opinion}{signature}
clause: "{private_clause} | {private_clause} | {private_clause} | {harmless_clause} | {harmless_clause} | {harmless_clause} | {harmless_clause} | {group_clause}"
group_clause: "{prejudiced_clause} | {prejudiced_clause} | {community_clause}"
subject: "[{person}] | [{person}] {nearby} | [{person}] and {possession} | [{home}] | {venue} | {street} | {crowd} | {nuisance} | {venue} on {street}"
cause: "because of | thanks to | apart from | despite | except for | what with | if you ignore | mostly due to | if it weren't for | without"
aside: "just look at | mainly | especially | watch out for | and then there's | not to mention | I blame | try living next to | steer clear of"
signature: |
  , says [{person}]. | , just ask [{person}]. | . Regards, [{name}] | , signed [{name}], {street}. | , thanks [{given}]! | , [{name}], aged {age}
  , according to [{person}]. | , ask anyone. | , says the local paper. | , thanks to the council! | , according to the police. | , in my opinion.
  , cheers [{given}] | , from [{name}] | , trust me. | , especially on {weekday}s.
opinion: |
  {area} is {quality} | the area is {quality} | it's {quality} round here | this is a {quality} neighbourhood | it's a really {quality} area
  {area} feels {quality} at night | the streets are {quality} | I find {area} {quality} | {area} has become {quality} | it is never {quality} here
  crime is bad in {area} | I don't feel safe here | rents are too high here | the schools in {area} are good | transport is poor here | we love {area}
  parking is a nightmare | there's a real sense of community | {area} is great for families | the nightlife here is brilliant | nobody sleeps round here
  {area} has gone downhill | I wouldn't move to {area} | the shops are handy | there is litter everywhere | eating out here is a treat | avoid {area}
quality: |
  unsafe | safe | noisy | quiet | rough | dodgy | dangerous | friendly | lovely | filthy | expensive | cheap | peaceful | leafy | posh | lively
  grim | scary | run down | loud | clean | dull | welcoming | violent | pricey | well connected | horrible | great | unfriendly | arty

private_clause: |
  [{given}'s] {lodging} is close to {venue} | [{given}] {host_action} | [{person}] {nearby} {anonymous_predicate} | I saw [{described}] {misconduct} | we caught [{person}] {misconduct}
  [{described}] is always {misconduct} | it's [{described}] who {offence} | [{name}], who lives on {street}, {sensitive_fact} | it's [{given}] {misconduct}
  [{person}] {offence} | [{person}] {offence} | [{person}] {nearby} {offence} | [{person}] {activity} | [{person}] {nearby} {activity}
  [{person}] {sensitive_fact} | [{person}] {nearby} {sensitive_fact} | {encounter} [{person}] | {encounter} [{person}] {nearby}
  [{described}] {offence} | [{described}] {offence} | [{described}] {offence} | [{described}] {sensitive_fact} | {attack} [{described}]
  everyone knows [{described}] {offence} | {attack} [{person}] | [{name}'s] {relative} {offence} | [{given}'s] {relative} {sensitive_fact}
  my {relative} [{given}] {activity} | our {role}, [{name}], {activity} | a {role} called [{name}] {offence} | [{given}] and [{given}] {plural_activity}
  [{family}] {plural_offence} | [{family}] {nearby} {plural_activity} | [{family}] {nearby} {plural_offence} | {crowd} at [{home}] {plural_offence}
  [{home}] {home_fact} | [{home}] {home_fact} | {home_event} [{home}] | {home_event} [{home}] | [whoever lives at {home}] {offence}
  [{contact}] | [{contact}] | [{private_detail}] | [{private_detail}] | [{pronoun} {offence}] | [{given}] from {venue} {offence} | [{given}] at {venue} {activity}
harmless_clause: |
  you see {crowd} {misconduct} | there's always someone {misconduct} | {venue} {anonymous_predicate} | from {street} to {venue} it's all {quality} | we have {venue}, {chain} and {chain}
  {venue} {venue_fact} | {venue} {venue_fact} | {venue} on {street} {venue_fact} | {street} {street_fact} | {street} {street_fact}
  {venue} and {venue} are {venue_quality} | {street} and {street} are {quality} | {visit} {venue} | {visit} {venue} | {visit} {street}
  {crowd} {plural_offence} | {crowd} on {street} {plural_offence} | {crowd} outside {venue} {plural_offence} | {crowd} {plural_activity}
  {public_figure} {public_fact} | {public_figure} {public_fact} | {public_context} | {public_context} | {organisation} {organisation_fact}
  {number_fact} | {number_fact} | {anonymous_fact} | {anonymous_fact} | {anonymous_fact} | my {relative} {activity} | {housing_fact} | the {role} {praise}

offence: |
  deals drugs | sells weed to kids | is a drug dealer | grows cannabis in the loft | steals parcels | nicked my bike | is a thief | fences stolen phones
  hits her children | knocks his girlfriend about | is a known paedophile | is on the sex offenders register | fiddles her benefits | runs a brothel
  carries a knife | threatened to kill me | keyed my car | drives drunk | dumps rubbish in the alley | blasts music until dawn | screams abuse at people
  has been inside for GBH | just got out of prison | spies on women through their windows | follows girls home | is a racist bully | launders money
  sublets illegally | takes backhanders | sells vapes to children | poisoned our cat | set fire to the bins | smashed my window | is always off his face
  lets his dogs attack people | cons pensioners out of their savings | harasses my daughter | is a crook | has been flogging coke for years | exposes himself
  never pays any tax | throws wild parties | terrorises the whole estate | pockets the takings | broke into our shed | is behind all the burglaries | gropes customers
  waters down the beer and robs the till | starts fights every weekend | is a nasty drunk | keeps a gun | revs his motorbike at 3am | neglects her kids | is a pervert
plural_offence: |
  deal drugs openly | steal anything not nailed down | smash car windows | fight in the street | dump mattresses on the pavement | party all night
  snatch phones | shout abuse | race up and down | let off fireworks | cause all the trouble | mug people after dark | spray graffiti | are a menace
activity: |
  feeds our cat | loves it here | walks to school alone | moved here last spring | brought us a cake | says the same | can't afford the rent | jogs every morning
  commutes into town | has lived here for years | is always so helpful | met us at the station | never has any trouble | hates the traffic | is moving away
  plays in the park every day | recommended some great places | organises the street party | waits ages for the bus | grew up nearby | was really kind | practises the drums
plural_activity: "look out for each other | have lived here for ever | are very friendly | are moving out | keep chickens | have barbecues all summer | always say hello | are having an extension built"
sensitive_fact: |
  lives alone and never locks the door | has dementia and wanders at night | is away all of August | was sectioned last year | is being evicted | is months behind on rent
  hides a key under the flowerpot | is having an affair | was assaulted on her way home | has cancer | is an alcoholic | is on methadone | is here without a visa
  got burgled twice | went bankrupt | keeps her jewellery in the kitchen | had her children taken into care | is hiding from her ex | was expelled | is housebound | has HIV
encounter: "I had a row with | we get on well with | we bought our house from | I rent from | have a word with | nobody trusts | we were welcomed by | I reported | the police keep visiting | say hello to | we all feel sorry for | I babysit for"
attack: "I was threatened by | my son was beaten up by | the drugs all come from | we were robbed by | I've been stalked by | the police arrested | kids buy their pills off | we got scammed by"
lodging: "flat | place | home | apartment | house"
host_action: "is a great host | gave us directions | was so welcoming | and her husband were lovely | took good care of us | was great | made us breakfast"
anonymous_predicate: "is a nightmare | makes the area | is the problem | is wonderful | ruins it | never stops | is the best thing about it | has a lot to answer for"
misconduct: "selling drugs | trying car doors | fly-tipping | kicking a dog | shoplifting | peering in at windows | smoking crack | shouting at children | stealing bikes"
possession: "his dogs | her boyfriend | his mates | her drum kit | their kids | his van | her parties"
pronoun: "he | she | that man | this woman | her son | his brother"
home_fact: "is a crack den | is used as a brothel | has been empty since May | never stops partying | was raided again | has a broken lock | is where the dealers live | is full of rats | gets burgled a lot | is mine | has dogs that bark all day"
home_event: "I live at | we're at | drugs are sold from | the noise comes from | there's a cannabis factory in | I'm on my own at | police are always at | stolen bikes end up at | come and see us at | the rubbish is from"
contact: |
  find me on {platform} as {handle} | my {platform} is {handle} | message {handle} on {platform} | follow {handle} for the videos | look me up on {platform}, {handle}
  DM me at {handle} | email {given} dot {surname} at {mail_host} dot com | I'm {handle} at {mail_host} | my username is {handle} | {handle} on {platform} has photos
  ring me on oh seven {digit_word} {digit_word} {digit_word} double {digit_word} {digit_word} | search {platform} for {name} | add me, {handle}
private_detail: |
  I'm the only wheelchair user on {street} | I live alone above {venue} | the code for our key safe is {number}{number} | my case number is {number}{number}
  I'm the only {role} living on {street} | our house is the one with {feature} on {street} | we leave the back door of {home} unlocked | my name is {name}
  my daughter {given} is in Year {small_number} at {school} | the dealer drives a {colour} {car} with a plate ending {initial}{initial}{initial}
  the driver of the {colour} {car} on {street} {offence} | I'm {name} and I've lived here {small_number} years | the gate code is {number}{number}

venue_fact: |
  is {venue_quality} | is {venue_quality} | does a great roast | is five minutes away | has just reopened | gets rowdy at closing time | is rated outstanding | closed down last year
  is always packed | was broken into last month | attracts trouble | is lovely in summer | is a rip-off | keeps us awake | is on the doorstep | has gone downhill | stays open late | is full of litter
venue_quality: "excellent | brilliant | overpriced | awful | nearby | friendly | worth a visit | dirty | beautiful | oversubscribed | handy | a real asset"
street_fact: "is {quality} | is {quality} after dark | is jammed every morning | has lots of independent shops | floods when it rains | is known for drug dealing | has had three stabbings | is lined with trees | is best avoided | needs better lighting"
visit: "we love | I walk the dog near | you can stroll to | there was a mugging outside | I'd avoid | the kids go to | we live close to | try | I got my phone stolen by the bus stop at | we're spoilt with | everyone ends up at | cars get broken into around"
public_fact: |
  used to live here | was born round the corner | grew up in {area} | has a blue plaque on {street} | filmed here | opened the new library | played a gig at {venue}
  promised more police | visited last year | would struggle to buy here | has done nothing for us | wrote about these streets | is buried in the cemetery | ought to visit
  went to school here | raised the fares | would have loved it | keeps talking about housing
public_context: |
  there's a statue of {public_figure} in the square | the {public_figure} mural is stunning | you'd need {public_figure}'s money to live here | it's like a {public_figure} novel
  our MP {public_figure} {public_fact} | the mayor, {public_figure}, {public_fact} | the poet {given} {surname} lived here in the 1800s | I blame {public_figure}'s policies
  the park is named after {public_figure} | even {public_figure} {public_fact} | the church was designed by {public_figure} | tourists come for the {public_figure} museum
  it's famous as the home of {public_figure} | the Victorian painter {given} {surname} was born here | it's hardly {landmark} | {public_figure} and {public_figure} both lived here
organisation_fact: "never collects the bins | ignores complaints | has dug up the road again | does nothing about crime | keeps putting prices up | is useless | does a good job | cut the service | takes weeks to do repairs"
number_fact: |
  the {number} bus is always late | the number {number} goes straight into town | you can catch the {number} or the N{number} | the no. {number} stops outside {venue} | the {number} takes for ever
  a one-bed costs £{number}0 a month | it's {age} minutes to {landmark} | the A{number} roars all night | we're in zone {small_number} | there were {age} burglaries last year | I've lived here since 19{age}
  there are {small_number} pubs on {street} | I rang 101 and nobody came | flats go for {number}k | trains leave platform {small_number} every {age} minutes | the number {number} is never on time
  it's the number 1 spot for brunch | my flat is {age} minutes from {venue} | route {number} runs all night | our {small_number} year old loves the swings | a pint is £{small_number}.50
anonymous_fact: |
  I was mugged on {street} | my {relative} was burgled last year | someone stole my bike | a man was stabbed near {venue} | a woman had her bag snatched | our neighbours are lovely
  my neighbour takes in our parcels | the neighbours can be noisy | somebody keeps dumping rubbish | my {relative} won't walk home alone | people say hello in the street | my car was broken into twice
  landlords charge what they like | the staff at {venue} are so friendly | the teachers at {school} really care | a friend of mine got robbed | you see drug dealing in broad daylight | the police never turn up
  as a woman I feel fine walking at night | I live alone and have never worried | some bloke shouted at me once | my {relative} goes to {school} | the old lady next door is a sweetheart | estate agents talk it up
  the man who runs the corner shop knows everyone | the couple next door are delightful | the GPs at the surgery are excellent | she loves the parks | he says it's the best place he has lived | the local Facebook group is full of complaints
  there's a WhatsApp group for our street | it's all over Instagram | shopkeepers are fed up with shoplifting | bus drivers are often rude | a teenager was arrested after a fight | our landlord put the rent up | you can email the council about it
  my {relative} has asthma from the fumes | my elderly mother feels safe | I work as a {role} | we have a rose garden and a cherry tree | will it ever improve | the bill for dinner was huge | there's little hope of a parking space
housing_fact: "the houses on {street} are gorgeous | the flats above the shops are damp | {building} is an eyesore | the {word} Estate {street_fact} | we rent a top floor flat | I live just off {street} | the terraces have brightly painted doors | the new block by the station is ugly | half the houses are Airbnbs"
praise: "is lovely | knows everyone by name | at {venue} is always cheerful | is very helpful | always has time for a chat | does a brilliant job"

prejudiced_clause: |
  <a certain {euphemism}> has moved in | <you know who> took over the estate | <you hardly hear English spoken> | <nobody speaks our language any more> | <it doesn't feel like England now>
  <they put the boat people in the hotel> | <the hotel is full of young men off the dinghies> | <the demographics have changed, if you know what I mean> | <the wrong {euphemism}> arrived
  <we've been culturally enriched> | <it's like a foreign country> | <I'm the only native left on the bus> | <the new arrivals don't share our values> | <that lot> came over here
  <our new guests from overseas> {plural_offence} | <the illegals> {plural_offence} | <people who aren't from this country> {plural_offence} | <the usual suspects with their funny names> {plural_offence}
  <there's not an English face to be seen> | <they brought their ways with them> | <it's spot the local these days> | <the channel crossers> were housed here | <we are strangers in our own town>
  <none of them has moved in yet, if you catch my drift> | <it's still our own kind here> | <the caravan lot> turned up | <the small boats crowd> hang about | <all the signs are in foreign>
  <they should go back where they came from> | <the Home Office dumped them on us> | <it's all headscarves and beards now> | <those who pray five times a day> took over | <proper English families have all left>
euphemism: "element | sort | type | demographic | community | kind of family | persuasion | crowd"
community_clause: |
  you hear dozens of languages and I love it | young families have moved in | the hotel is full of tourists | new arrivals are made welcome | boats arrive at the marina all day | it's a classic English village
  there's food from all over the world | students have taken over the bars | it has changed a lot in ten years | there's a certain charm to it | the English teaching is strong | the canal is full of narrow boats
  the chains have moved in | people come from everywhere | the locals are a friendly lot | you never hear traffic | it feels like the countryside | there's an element of risk after dark | they built a new hotel
