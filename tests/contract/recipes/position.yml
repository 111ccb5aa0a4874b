version: "3.1"
nlu:
  - intent: ask_position
    examples: |
      - what are the coordinates of [Quillgate](place)
      - latitude and longitude of [Dunnerby](place)
      - give me the GPS position of [Elvermere](place)
      - [Yarlsey](place) coordinates
      - what latitude is [Gullmarsh](place) on
rules:
  - {rule: Give an area's position, steps: [{intent: ask_position}, {action: action_position}]}
