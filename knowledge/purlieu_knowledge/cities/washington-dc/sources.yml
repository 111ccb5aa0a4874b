# The build loads these in order. docs/sources.md describes them.
sources:
  airbnb-hosts:
    title: Airbnb
    documents: 3200
    files: [second_city/washington_dc/airbnb_listings_2024-06.csv.gz]
  reddit-safety:
    title: Reddit
    documents: 6700
    files:
      - second_city/washington_dc/reddit_threads.csv
      - second_city/washington_dc/reddit_safety_comments.csv
    hints: {subreddits: ["*"]}

# Where `purlieu build --live` looks.
live:
  inside_airbnb: washington-dc
  wikivoyage: Washington, D.C.
