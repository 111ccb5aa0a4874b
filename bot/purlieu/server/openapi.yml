openapi: 3.0.3
info:
  title: Purlieu
  version: 0.1.0
  description: What a city's neighbourhoods are like, from official figures and real quotes.

paths:
  /health:
    get:
      operationId: health
      summary: Whether the server can answer, and how much of the city's text it has read
      responses:
        "200":
          description: It can answer.
          content:
            application/json:
              schema:
                type: object
                required: [status, city, text]
                properties:
                  status: {type: string, enum: [ok, degraded], description: Degraded while Slack is disconnected.}
                  slack: {type: string, enum: [connecting, connected, disconnected], description: Only if Slack is set up.}
                  city: {type: string}
                  text:
                    type: object
                    properties:
                      state: {type: string, enum: [never started, loading, interrupted, failed, finished]}
                      read: {type: integer}
                      total: {type: integer}
        "503": &error {$ref: "#/components/responses/Error"}

  /webhooks/rest/webhook:
    post:
      operationId: chat
      summary: Send a message, in Rasa's REST format
      description: With `?stream=true`, the messages come one per line instead of in an array.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [message]
              properties:
                sender:
                  type: string
                  maxLength: 200
                  description: The conversation id, which should be random. If it is omitted or `default`, a new one is made.
                message: {type: string, description: "Over 10,000 characters, the reply asks for a shorter one."}
            example: {sender: 3f9c1b7e5a, message: Help me choose}
      responses:
        "200":
          description: For each Answer, a message with its text and buttons, and then one that holds it.
          content:
            application/json:
              schema:
                type: array
                minItems: 2
                items:
                  type: object
                  required: [recipient_id]
                  properties:
                    recipient_id: &string {type: string}
                    text: *string
                    buttons: {type: array, items: {type: object, properties: {title: *string, payload: *string}}}
                    custom: {$ref: "#/components/schemas/Answer"}
        4XX: *error

  /api/areas:
    get:
      operationId: listAreas
      summary: The areas, by name
      parameters:
        - {name: kind, in: query, schema: {type: string, enum: [area, borough], default: area}}
        - {name: borough, in: query, schema: &words {type: string, maxLength: 200}}
        - {name: q, in: query, description: Part of a name or an alias., schema: *words}
        - &offset {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 10000, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [areas, total, next]
                properties:
                  areas: {type: array, items: {$ref: "#/components/schemas/Area"}}
                  total: &integer {type: integer}
                  next: &next {type: string, nullable: true, description: The path of the next page.}
        4XX: *error

  /api/areas/{name}:
    get:
      operationId: getArea
      summary: All that is known of an area or a borough
      parameters:
        - {name: name, in: path, required: true, description: "A name, an alias or a station.", schema: *words}
      responses:
        "200":
          description: Its profile.
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        4XX: *error

  /api/quotes:
    get:
      operationId: findQuotes
      summary: Quotes, best first
      parameters:
        - {name: area, in: query, schema: *words}
        - {name: aspect, in: query, description: An aspect's id or label., schema: *words}
        - {name: polarity, in: query, schema: {type: string, enum: [positive, negative]}}
        - {name: voice, in: query, schema: &voice {type: string, enum: [resident, visitor, host, guide]}}
        - {name: since, in: query, description: The first year., schema: {type: integer, minimum: 1900, maximum: 2100}}
        - {name: source, in: query, description: The name or title of a source., schema: {type: string}}
        - {name: q, in: query, description: Words to search for., schema: *words}
        - *offset
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [quotes, next]
                properties:
                  quotes: &quotes {type: array, items: {$ref: "#/components/schemas/Quote"}}
                  next: *next
        4XX: *error

  /api/journeys:
    get:
      operationId: getJourney
      summary: The estimated door-to-door time and route between two places, on a weekday morning
      parameters:
        - {name: from, in: query, required: true, description: &end "A place, a postcode, or latitude,longitude.", schema: *words}
        - {name: to, in: query, required: true, description: *end, schema: *words}
        - {name: mode, in: query, schema: {type: string, enum: [transit, walk, cycle], default: transit}}
      responses:
        "200":
          description: The quickest journey.
          content: {application/json: {schema: {$ref: "#/components/schemas/Journey"}}}
        4XX: *error

  /api/analyse:
    post:
      operationId: analyse
      summary: Read the opinions out of a text. Nothing is stored
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, maxLength: 10000}
                area: {type: string, nullable: true, maxLength: 200, description: What "the area" and "here" mean.}
                masked: {type: boolean, description: "The places are LOCATION1, LOCATION2 and so on."}
                scores: {type: boolean, description: Add the model's probabilities.}
            example: {text: LOCATION1 is safe but dear., masked: true}
      responses:
        "200":
          description: The text and its opinions.
          content:
            application/json:
              schema:
                type: object
                required: [text, opinions]
                properties:
                  text: *string
                  opinions:
                    type: array
                    items:
                      type: object
                      required: [place, aspect, polarity, confidence]
                      properties:
                        place: *string
                        aspect: *string
                        polarity: {type: string, enum: [positive, negative]}
                        confidence: &number {type: number}
                  scores: {type: object, description: "By place and aspect: [none, positive, negative]."}
        4XX: *error

  /api/locations/{postcode}:
    get:
      operationId: getLocation
      summary: A full postcode's position, area, figures and nearest stations
      parameters:
        - {name: postcode, in: path, required: true, description: "In any case, with or without its space.", schema: *words}
      responses:
        "200":
          description: The postcode. A figure whose `scope` isn't the postcode is that of a wider place, or of its area.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Location"
                  - type: object
                    required: [area, figures, places]
                    properties:
                      area: *string
                      borough: {type: string, nullable: true}
                      figures: {type: array, items: {$ref: "#/components/schemas/Figure"}}
                      places: &places {type: array, items: {$ref: "#/components/schemas/NamedPlace"}}
        4XX: *error

  /api/places:
    get:
      operationId: listPlaces
      summary: Named places within 8 km, nearest first
      parameters:
        - {name: near, in: query, required: true, description: "A full postcode, an area, a station or a landmark.", schema: *words}
        - name: category
          in: query
          schema: &category
            type: string
            enum: [primary_school, secondary_school, nursery, gp, dentist, pharmacy, supermarket, gym, library, park,
                   pub, cafe, restaurant, cinema, theatre, station]
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      responses:
        "200":
          description: The places, and the point that they are measured from.
          content:
            application/json:
              schema:
                type: object
                required: [near, places]
                properties:
                  near: {$ref: "#/components/schemas/Location"}
                  places: *places
        4XX: *error

components:
  responses:
    Error:
      description: An error message that names the cause. A 429 also has Retry-After.
      content: {application/json: {schema: {type: object, required: [error], properties: {error: *string}}}}

  schemas:
    Judgement: {type: string, enum: [positive, negative, mixed, unknown]}

    Area:
      type: object
      required: [name, kind, latitude, longitude, summary]
      properties:
        name: *string
        kind: {type: string, enum: [area, borough]}
        borough: &optional_string {type: string, nullable: true}
        latitude: *number
        longitude: *number
        zone: &optional_integer {type: integer, nullable: true}
        regions: &strings {type: array, items: *string}
        aliases: *strings
        voices: *integer
        summary: {type: object, additionalProperties: {$ref: "#/components/schemas/Judgement"}}

    Profile:
      allOf:
        - $ref: "#/components/schemas/Area"
        - type: object
          required: [verdicts, figures, terms]
          properties:
            verdicts: &verdicts {type: array, items: {$ref: "#/components/schemas/Verdict"}}
            figures: &figures {type: array, items: {$ref: "#/components/schemas/Figure"}}
            terms: *strings

    Verdict:
      type: object
      required: [area, aspect, verdict, basis, positive, negative, figures]
      properties:
        area: *string
        aspect: *string
        verdict: {$ref: "#/components/schemas/Judgement"}
        basis: {type: string, enum: [opinions, figures, both, predicted, none]}
        score: *number
        low: *number
        high: *number
        positive: *integer
        negative: *integer
        speakers: {type: object, additionalProperties: *integer}
        years: {type: array, nullable: true, items: *integer}
        figures: *figures
        felt: *optional_string
        missing: *optional_string

    Figure:
      type: object
      required: [name, value, unit, period, source]
      properties:
        measure: *string
        name: *string
        value: *number
        unit: *string
        period: *string
        source: *string
        estimate: {type: boolean}
        scope: *optional_string
        rank: *number
        low: *number
        median: *number
        high: *number

    Location:
      type: object
      required: [name, latitude, longitude]
      properties: &location {name: *string, latitude: *number, longitude: *number}

    NamedPlace:
      type: object
      required: [name, category, metres, detail, latitude, longitude]
      properties:
        name: *string
        category: *category
        metres: {type: integer, description: The straight-line distance.}
        detail: *string
        latitude: *number
        longitude: *number

    Quote:
      type: object
      required: [area, aspect, polarity, text, source, voice, date, url]
      properties:
        area: *string
        aspect: *optional_string
        polarity: *optional_string
        text: *string
        source: *string
        voice: *voice
        date: {type: string, format: date, nullable: true}
        url: *optional_string
        document: *string
        credit: *string

    Result:
      type: object
      required: [area, why, catch, rent_pcm, price, minutes]
      properties:
        area: *string
        why: *string
        catch: *string
        rent_pcm: *optional_integer
        price: *optional_integer
        minutes: {type: object, additionalProperties: *integer}
        affordable_share: {type: number, nullable: true, description: The fraction of such homes within the budget.}

    Journey:
      type: object
      required: [from, to, mode, minutes, legs]
      properties:
        from: *string
        to: *string
        mode: {type: string, enum: [transit, walk, cycle]}
        minutes: {type: integer, description: "Door to door, including waits."}
        legs:
          type: array
          items:
            type: object
            required: [line, from, to, minutes]
            properties:
              line: {type: string, description: "A rail line, or walk, bus or cycle."}
              from: *string
              to: *string
              minutes: *integer

    Answer:
      type: object
      required: [kind, areas, aspects, limits, text, verdicts, quotes, results, suggestions]
      properties:
        kind:
          type: string
          enum: [assess, overview, compare, recommend, similar, evidence, figures, trends, analyse, clarify,
                 unknown_place, decline, out_of_scope, smalltalk, nearby, journey, listing, explain, summary,
                 unsupported]
        areas: *strings
        aspects: *strings
        limits: {type: object}
        ignored:
          type: array
          items:
            type: object
            properties: {text: *string, reason: {type: string, enum: [no_data, unknown_place, unclear]}}
        text: *string
        verdicts: *verdicts
        quotes: *quotes
        results: {type: array, items: {$ref: "#/components/schemas/Result"}}
        suggestions: *strings
        highlights:
          type: array
          description: In an overview, the named places that many authors associate with the area.
          items:
            type: object
            required: [area, name, mention_count]
            properties: {area: *string, name: *string, mention_count: {type: integer}}
        location: {type: object, nullable: true, description: The full postcode in question., properties: *location}
        places: *places
        listing:
          type: object
          nullable: true
          properties:
            asking: *integer
            typical: *integer
            lower_quartile: *integer
            upper_quartile: *integer
            position: {type: string, enum: [below, typical, above]}
        journeys: {type: array, items: {$ref: "#/components/schemas/Journey"}}
        pick: {type: string, nullable: true, description: "In a comparison, the best fit for the user, or null for a tie."}
        headline: *string
        chips: {type: array, items: {type: object, properties: {label: *string, remove: *string}}}
        notes: *strings
        footnotes: *strings
        sections: {type: array, items: {$ref: "#/components/schemas/Section"}}

    Section:
      description: One card. `heading`, each line's `text`, `said` and `quotes` contain all the text; the other fields control layout.
      type: object
      required: [layout, heading, lines, said, quotes]
      properties:
        layout: {type: string, enum: [plain, verdict, traits, contest, tallies, listed]}
        heading: {type: string, description: "position. title (where): outcome · details, omitting empty parts"}
        position: *optional_integer
        title: *string
        area: *optional_string
        where: *string
        outcome: *string
        details: *strings
        verdict: &outline
          type: object
          nullable: true
          description: The fields of a Verdict that are needed to render it.
          properties:
            {aspect: *string, verdict: *string, basis: *string, positive: *integer, negative: *integer, count_labels: *strings}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
        said: *strings
        quotes: *quotes
        series: {type: array, items: {type: object}}

    Line:
      type: object
      required: [text]
      properties:
        text: {type: string, description: "label: words · details, omitting empty parts"}
        label: *string
        words: *string
        stress: {type: string, description: The part of `words` to emphasise.}
        details: *strings
        verdict: *outline
        figure: {type: object, nullable: true, description: "A Figure that it states, to be drawn on the city's range."}
