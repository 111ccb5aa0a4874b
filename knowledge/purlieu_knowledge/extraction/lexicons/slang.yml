# Abbreviations and slang, with the standard form that the sentiment model receives.
abt: about
af: indeed
aint: isn't
alot: a lot
apt: apartment
arent: aren't
b/c: because
b4: before
bc: because
bcos: because
bcuz: because
boojie: posh
bougie: posh
boujee: posh
bout: about
btw: by the way
cant: can't
convo: conversation
cos: because
couldnt: couldn't
coz: because
cuz: because
dat: that
def: definitely
defo: definitely
didnt: didn't
doesnt: doesn't
dont: don't
dunno: don't know
esp: especially
fav: favourite
fave: favourite
gd: good
gonna: going to
gotta: got to
gr8: great
grt: great
gud: good
hasnt: hasn't
havent: haven't
hella: very
idk: i don't know
im: i'm
imho: in my opinion
imo: in my opinion
isnt: isn't
ive: i've
kinda: kind of
lil: little
lotsa: lots of
luv: love
mins: minutes
nabe: neighbourhood
nbhd: neighbourhood
ngl: honestly
nite: night
nr: near
obv: obviously
obvs: obviously
peng: lovely
pls: please
plz: please
ppl: people
pricy: pricey
prob: probably
probs: probably
prolly: probably
rly: really
rn: right now
shouldnt: shouldn't
soo: so
sorta: sort of
spendy: expensive
spenny: expensive
stabby: violent
stn: station
sus: suspicious
tbf: to be fair
tbh: to be honest
thats: that's
theres: there's
theyre: they're
tho: though
thru: through
til: until
tmrw: tomorrow
u: you
ur: your
v: very
w/: with
w/o: without
wanna: want to
wasnt: wasn't
wat: what
werent: weren't
wont: won't
wouldnt: wouldn't
youre: you're
yr: year
yrs: years
