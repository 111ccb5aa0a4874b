sources:
  marlowick-forum:
    title: Marlowick Forum (fictional)
    files: [posts.jsonl]
