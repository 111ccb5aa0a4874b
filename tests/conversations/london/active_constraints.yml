a comparison after a search is of the home and the journey that were asked for:
  - {message: "3 bed under £3,000, 40 minutes to Bank", kind: recommend}
  - {message: "compare the first two", kind: compare, text_contains: "three-bed rent in"}
  - {message: "compare the first two", kind: compare, text_contains: "To Bank"}
  - {message: "is Hampstead expensive?", kind: assess, text_contains: "over your £3,000"}

a size of home in a question picks its rent:
  - {message: "is Peckham affordable for a 3 bed?", text_contains: "three-bed rent"}

areas on the up keep to a region:
  - {message: "which areas in south London are on the up?", kind: trends, text_contains: "Looking for: south London"}
