sources:
  newsletter:
    title: Parish newsletter
    files: [newsletter.csv]
