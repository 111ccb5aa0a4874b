# The address and checksum of each file that sources.yml names.
second_city/washington_dc/airbnb_listings_2024-06.csv.gz:
  url: https://raw.githubusercontent.com/johbry17/DC-AirBnB-Data/d0215610c6638177934a895b6672aba351f5a5b2/resources/data/raw_data/2024_jun/listings.csv.gz
  sha256: 655f139943c4cc119a669f35162392a72e8a491042b5f357415097e1bac37755
second_city/washington_dc/reddit_safety_comments.csv:
  url: https://raw.githubusercontent.com/rebeccalwagner/PPOL_5203_FinalProject/13f7468e2591301db3d173c1f2dfad2f9dddc281/data/reddit/cleaned_sentiment_data.csv
  sha256: 5795cfdc560ce5979fafa96ab0fd1be048243289e24d02e7ff05b2262acc540d
second_city/washington_dc/reddit_threads.csv:
  url: https://raw.githubusercontent.com/rebeccalwagner/PPOL_5203_FinalProject/13f7468e2591301db3d173c1f2dfad2f9dddc281/data/reddit/threads_ALL_12_6.csv
  sha256: f6cf09a23cb95e802b50627e0e155bec6868d2c4474c1e37d06ac9aa275870ec
