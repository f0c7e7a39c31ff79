# An agent with beliefs of its own, over a scene that all share. The tree ends on every tick, and
# starts again on the next. The benchmark's label tells how many requests really ran.
wits: 1
blackboard: {next: string}
beliefs:
  prefixes: {w: "http://example.org/world/"}
  over: scene
behaviors:
  main:
    priority:
      - [{ask: "ASK { ?self w:alarmed true }"}, fail]
      - - ask: ASK { ?self w:wants ?thing ; w:zone ?here . ?thing mosim:zone ?here }
        - set: next = 'take it'
      - - ask: |
            ASK { ?self w:wants ?thing . ?thing a mosim:Part ; mosim:posX ?x
                  FILTER (?x >= 0) FILTER NOT EXISTS { ?self w:holds ?thing } }
        - query: SELECT ?next { ?self w:wants/mosim:id ?next } LIMIT 1
          into: next
      - set: next = 'rest'
