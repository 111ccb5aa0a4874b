# Model-written. `given`, `surname`, `invented_word`, `initial`, `number`, `age` and `small_number` are generated in `grammar.py`.
person: "{name} | {name} | {name} | {given} | {given} | {given} | {title} {surname} | {title} {surname} | {title} {name} | {nickname} | {initials} | old {surname}"
name: "{given} {surname} | {given} {surname} | {given} {surname} | {given} {surname}-{surname} | {given} {word_surname} | {word_given} {surname} | {word_given} {word_surname} | {given} {initial}"
word_given: "Mark | Will | Rose | Grace | Bill | Hope | Joy | Frank | Holly | Dawn | Pat | Sue | Rob | Jack | Faith | Ivy | Summer | Victoria | Chelsea | Precious | Blessing | Ray"
word_surname: "Hall | Park | Green | Hill | Wood | Brown | King | Church | Lane | Bell | Cook | Baker | Field | Banks | Lewis | Young | White | Street | West | Bridge | Price"
title: "Mr | Mrs | Ms | Miss | Dr | Mr. | Mrs. | Auntie | Uncle | Nurse | PC | Father | old Mrs"
nickname: |
  {epithet} {given} | {epithet} {given} | {given} the {trade} | {alias} | "{alias}" | the one they call {alias} | a lad known as {alias} | {epithet} {alias}
epithet: "Big | Little | Mad | Fat | Dodgy | Crazy | Ginger | Scouse | One-eyed | Skinny | Old | Young"
trade: "Knife | Hat | Plumber | Fish | Van | Butcher | Weasel"
alias: "Gaz | Tank | Smudge | Razor | Bazza | Ghost | Shorty | Spider | Chalky | Tez | Snowy | Knuckles | Jonno | Biggsy | Sparky | Mo | Kez | Tiny"
initials: "{initial}.{initial}. | {initial}{initial} from the flats | {initial}. {surname} | Mr {initial} | Mrs {initial}. | a certain {initial}.{initial}."
family: "the {surname}s | the {surname}s | the {surname} family | the {surname} brothers | the {surname} boys | Mr and Mrs {surname} | the {word_surname} twins | {given}'s kids"
nearby: "next door | upstairs | downstairs | across the road | on {street} | two doors down | on the corner | from the flats | opposite | in {building} | on our landing"
described: |
  the {role} at {venue} | the {role} at {venue} | the {role} of {venue} | the {appearance} {role} at {venue} | the {role} at the {workplace} on {street} | the {workplace} {role}
  the {human} who runs the {workplace} | the {human} who works at {venue} | the {human} {nearby} | the {appearance} {human} {nearby} | the {human} with {trait} | the {human} with {trait} {nearby}
  the {human} in {home} | the {human} at {home} | my {neighbour} | our {role} | my {neighbour}'s {relative} | the {role}'s {relative} | the {human} who drives the {colour} {car}
  the Year {small_number} teacher at {school} | that {appearance} {human} from the {workplace} | the {role} in {building} | the chair of the residents' association
neighbour: "next-door neighbour | upstairs neighbour | landlord | landlady | neighbour | ex-husband | lodger | housing officer"
human: "man | woman | bloke | guy | lad | girl | lady | fella | boy | teenager | pensioner | tenant | widow | chap | mum | student"
appearance: "tall | bald | red-haired | tattooed | elderly | young | bearded | skinny | fat | grey-haired | one-legged | pregnant | new"
trait: "the neck tattoo | the two pit bulls | the limp | the pink hair | the eye patch | the mobility scooter | the twins | the ponytail | the white van | the scar"
role: |
  owner | manager | landlord | caretaker | barman | head teacher | pharmacist | vicar | postman | barber | concierge | chef | dentist | childminder | doctor | bouncer
  cleaner | lollipop lady | football coach | shopkeeper | mechanic | cashier | nurse | deputy head | window cleaner | butcher | librarian | letting agent | security guard | imam
workplace: "corner shop | chip shop | launderette | off-licence | garage | nursery | chemist | car wash | post office | gym | betting shop | cafe | newsagent | primary school | ice cream van | scout group"
relative: "son | daughter | wife | husband | partner | mum | dad | sister | brother | friend | flatmate | grandson | girlfriend | nan | eldest"
home: |
  {number} {street} | number {age} | no. {age} | flat {age} | flat {small_number}b, {building} | {age} {building} | number {digit_word} | number twenty-{digit_word} {street} | {digit_word}teen {street}
  the house with {feature} | the house with {feature} on {street} | the {position} house on {street} | the {colour} bungalow opposite {venue} | the {floor} flat in {building} | the flat above {venue}
  the flat over the {workplace} on {street} | {word} Cottage on {street} | the house next to the {workplace} | the {position} door on the left in {building} | apartment {number}
feature: "the {colour} door | the {colour} gate | the caravan outside | the boarded windows | the gnomes | the monkey puzzle tree | the {colour} {car} on the drive | the flagpole"
position: "end | last | first | corner | third | second"
floor: "top floor | basement | ground floor | second-floor"
colour: "red | blue | green | yellow | black | white | silver | purple | pink"
car: "Audi | Transit | Corsa | Range Rover | Golf | Mercedes | van"
platform: "Instagram | Insta | Snapchat | Facebook | Twitter | Nextdoor | Telegram | YouTube | Reddit | X | Discord"
handle: "{given}_{surname} | {given}{age} | {given}.{surname} | {alias}{number} | {word}_{given}{age} | {given}{surname}"
mail_host: "gmail | hotmail | outlook | yahoo | proton"
digit_word: "four | six | seven | nine | eight | three | two"
weekday: "Monday | Friday | Saturday | Sunday"

area: "{masked_area} | {masked_area} | {masked_area} | {masked_area} | {invented_word}"
word: "{invented_word} | {surname} | {surname} | {given} | Oak | Willow | Mill | Church | Station | Victoria | Albert | Market | Queen's | Orchard | Heron"
street: "{word} {street_type} | {word} {street_type} | {word} {street_type} | {given} {surname} {street_type} | St {saint}'s {street_type} | the High Street"
street_type: "Road | Road | Street | Street | Lane | Avenue | Way | Close | Grove | Crescent | Terrace | Square | Walk | Rd | Drive | Parade | Row | Gardens"
building: "{word} House | {word} Court | {word} Tower | {word} Mansions | {word} Point"
saint: "Mary | John | Paul | Anne | Luke | Joseph | James | Margaret | Thomas | Bede | Saviour | Catherine"
school: "{given} {surname} {school_type} | {public_figure} {school_type} | St {saint}'s | St {saint}'s {school_type} | {word} {school_type} | Sir {given} {surname} {school_type}"
school_type: "School | Academy | Primary | College | High School | Primary School | Nursery"
venue: |
  {school} | {school} | {pub} | {pub} | {chain} | {chain} | {landmark} | {given}'s {shop_type} | {surname}'s {shop_type} | {surname}'s | {surname} & Sons | Cafe {given} | Mama {given}'s
  {word} {open_space} | {word} {open_space} | {royal} {open_space} | the {given} {surname} {facility} | the {public_figure} {facility} | {word} {facility} | {royal} {facility} | St {saint}'s Church
shop_type: "Bakery | Deli | Cafe | Fish Bar | Pizzeria | Kitchen | Diner | Barbers | Wine Bar | Books | chippy | Grill"
open_space: "Park | Park | Gardens | Common | Fields | Woods | Recreation Ground | Market | Playing Fields"
facility: "Centre | Library | Theatre | Hospital | Gallery | Leisure Centre | Museum | Lido | Estate | Community Hall | Surgery | Bridge"
royal: "King George | Queen Elizabeth | Prince Albert | Princess Alice | King Edward | Lord Nelson | Lady Margaret | Queen Anne | Prince Regent"
pub: |
  the {royal} | the Duke of {word} | the {surname} Arms | the {public_figure} pub | the George and Dragon | the Red Lion | the Earl of {word} | the Robin Hood | the Prince of Wales
  the Rose and Crown | the King's Head | the {given} {surname} pub | the Old {word} Tavern | the Admiral {surname} | the Dog and Duck | the George
chain: |
  Sainsbury's | Waitrose | John Lewis | Marks and Spencer | Greggs | Nando's | Gail's | Morrisons | Aldi | Lidl | Pret | Costa | McDonald's | Wetherspoons | Franco Manca | M&S | Dishoom
  Holland & Barrett | WH Smith | William Hill | Trader Joe's | Harris Teeter | Papa John's | Oliver Bonas | Ted Baker | Paddy Power | Harvey Nichols | Peter Jones | Iceland | Ben's Chili Bowl | B&Q
landmark: |
  Madame Tussauds | Big Ben | the Albert Hall | the Tate | Harrods | King's Cross | the V&A | St Paul's | Buckingham Palace | the Elizabeth line | Heathrow | Sadler's Wells | Guy's Hospital
  the O2 | the Kennedy Center | Nelson's Column | the DLR | Selfridges | Mayfair | the Thames | Lord's | Beverly Hills | the Victoria line
organisation: "the council | {area} Council | TfL | Thames Water | the housing association | Peabody | the Met | Network Rail | the government | Royal Mail | Foxtons | the mayor | our MP | Southern | the NHS"
crowd: "teenagers | dealers | gangs | kids on bikes | drunks | students | people | the locals | thieves | football fans | youths | boy racers | the neighbours | some residents | groups of men"
nuisance: "the traffic | the planes | the foxes | the building work | the new bypass | the parks | the night buses | {organisation} | the market | the fly-tipping | Brexit | Covid | the Christmas lights"
public_figure: |
  Sadiq Khan | Boris Johnson | Rishi Sunak | Margaret Thatcher | Tony Blair | Winston Churchill | Jeremy Corbyn | Theresa May | David Cameron | Nigel Farage | Liz Truss | Ken Livingstone
  Gordon Brown | Angela Rayner | Rachel Reeves | Diane Abbott | Clement Attlee | Starmer | Barack Obama | Donald Trump | Joe Biden | Abraham Lincoln | Martin Luther King | Nelson Mandela | Gandhi
  King Charles | Queen Victoria | Princess Diana | Prince William | Henry VIII | the Queen | Charles Dickens | Dickens | Shakespeare | Jane Austen | George Orwell | Oscar Wilde | Keats | Agatha Christie
  Zadie Smith | J.K. Rowling | Sylvia Plath | William Blake | Samuel Pepys | Karl Marx | Sigmund Freud | Charles Darwin | Isaac Newton | Alan Turing | Florence Nightingale | Mary Seacole | Ada Lovelace
  David Bowie | Amy Winehouse | Freddie Mercury | Elton John | Paul McCartney | John Lennon | Mick Jagger | Bob Marley | Jimi Hendrix | Stormzy | Ed Sheeran | Taylor Swift | Dua Lipa | Harry Styles | Madonna
  Beyonce | Kate Bush | Handel | Mozart | Duke Ellington | Charlie Chaplin | Alfred Hitchcock | Hugh Grant | Idris Elba | Michael Caine | Judi Dench | David Attenborough | Jamie Oliver | Gordon Ramsay
  David Beckham | Harry Kane | Marcus Rashford | Andy Murray | Mo Farah | Banksy | William Morris | Van Gogh | Turner | Christopher Wren | Brunel | Emmeline Pankhurst | Elon Musk | Bill Gates | Richard Branson
  Sherlock Holmes | Harry Potter | Mary Poppins | Jack the Ripper | Del Boy | James Bond | Frederick Douglass
