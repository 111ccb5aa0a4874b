# The build loads these in order, so the quickest to give quotes come first. docs/sources.md describes them.
sources:
  reddit-threads:
    title: Reddit
    documents: 1100
    files: [opinions/reddit/london_threads_2021_2023.csv]
    hints: {voice: resident}
    # The file has no thread column, but each thread was written within a few days.
    periods:
      - {from: 2021-08-01, to: 2021-12-31, voice: visitor}
      - {from: 2022-08-01, to: 2022-08-31, skip: "about London, Ontario"}
      - {from: 2023-03-01, to: 2023-11-26, voice: visitor}
  airbnb-overviews:
    title: Airbnb
    documents: 9000
    format: airbnb-overviews
    files: [opinions/airbnb/listings_2025-06.csv.gz]
  reddit-comments:
    title: Reddit
    documents: 2900
    files: [opinions/reddit/uk_comments_sample.parquet]
    hints: {subreddits: [london]}
  reddit-posts:
    title: Reddit
    documents: 1000
    files: [opinions/reddit/london_top_posts_2013.csv]
  airbnb-hosts:
    title: Airbnb
    documents: 100
    files: [opinions/airbnb/listings_2020-08-24_sample.csv]
    hints: {date: 2020-08-24}
  opinrank:
    title: TripAdvisor
    documents: 79000
    format: opinrank
    files: [opinions/opinrank/hotels.csv, opinions/opinrank/reviews]
  airbnb-guests:
    title: Airbnb
    documents: 17500
    files:
      - opinions/airbnb/listings_2015-04-06.csv
      - opinions/airbnb/listings_2019.rds
      - opinions/airbnb/reviews_shared_rooms_inner.rds
      - opinions/airbnb/reviews_shared_rooms_outer.rds

# Where `purlieu build --live` looks.
live:
  inside_airbnb: london
  wikivoyage: London
