# What a citizen knows, and who else it knows to know it. A piece of news is a few triples:
#
#   <the market> a t:Market ; t:until 60.0 ; t:heardFrom <Ann> ; t:knownTo <Ann>, <Bob> .
#
# All news lapses, so beliefs do not grow with time.
wits: 1

published:                # what it reads of a fire or a market
  until: 0.0

blackboard:
  knows_of_fire: false
  knows_of_market: false
  market: entity
  lapses_at: 0.0
  listener: entity
  rumours: 0              # how often it has passed news on

beliefs:
  prefixes: {t: "http://example.org/town#"}
  derive:                 # keys for the other techniques; worked out only when beliefs change
    knows_of_fire: ASK { ?fire a t:Fire }
    knows_of_market: ASK { ?market a t:Market }
    market: |             # the key takes the first column, and `wits why` shows both
      SELECT ?market ?teller { ?market a t:Market OPTIONAL { ?market t:heardFrom ?teller } } LIMIT 1
    lapses_at: SELECT ?until { ?news t:until ?until } ORDER BY ?until LIMIT 1

senses:
  stalls: {vision: {of: market, range: 12, every: 60, fade: 0}}

experts:
  notice_the_market:
    importance: stalls.sensed && !knows_of_market
    do:
      - update: INSERT { ?market a t:Market ; t:until ?until } WHERE { FILTER (?until > ?now) }
        with: {market: stalls.target, until: stalls.target.until, now: time}

behaviors:
  note_fire:
    parameters: {blaze: entity}
    do:
      update: INSERT { ?fire a t:Fire ; t:until ?until } WHERE { FILTER (?until > ?now) }
      with: {fire: blaze, until: blaze.until, now: time}

  forget_old_news:
    force_success:
      - check: 0 < lapses_at <= time
      - update: DELETE { ?news ?p ?o } WHERE { ?news t:until ?until ; ?p ?o FILTER (?until <= ?now) }
        with: {now: time}

  travel:                 # a walk, on which whoever has news passes it on
    parameters: {place: vec3}
    do:
      successes: 1
      parallel:
        - walk: place
        - repeat: [{wait_until: lapses_at > 0}, gossip, {wait: 3s}]

  gossip:                 # tells someone near by whatever they are not known to know
    force_success:
      - check: global.gossip && lapses_at > 0
      - as: listener
        top: 4            # any of a few
        places: 0
        retry: 0
        utility:
          - {targets: citizen, within: 5, do: succeed}
      - tell: |
          CONSTRUCT { ?news a ?kind ; t:until ?until ; t:heardFrom ?self ; t:knownTo ?self }
          WHERE { ?news a ?kind ; t:until ?until
                  FILTER (?until > ?now && NOT EXISTS { ?news t:knownTo ?listener }) }
        to: listener
        with: {listener: listener, now: time}
      - update: INSERT { ?news t:knownTo ?listener } WHERE { ?news t:until ?until }
        with: {listener: listener}
      - set: rumours += 1
