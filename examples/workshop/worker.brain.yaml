# A worker fetches parts and fits them at a bench, until the bench has a whole bicycle.
# Nothing here belongs to the stage, so any co-simulator can run it. It needs:
#
#   objects with the property `type`:  Bench, or Part with a `kind` (frame, wheel or seat) and,
#                                      while someone holds it, a `carrier`
#   the motions   Locomotion/Walk (TargetID)            Pose/Grasp (TargetID)
#                 Object/Carry (SubjectID, TargetID)    Object/Move (SubjectID, TargetID)
#                 Object/Release (SubjectID)            Object/Assemble (TargetID)
#
# A worker that is itself an object with a `zone` looks only at that zone.
wits: 1
name: worker

global:
  fitted: 0               # parts
  assembled: 0            # bicycles
  failed_grasps: 0
  moved_parts: 0

beliefs:
  prefixes: {w: "http://example.org/workshop#"}
  stores:
    plant: {shared: true, files: bicycle.ttl}     # the product, and who does what

behaviors:
  main:
    parallel:
      - repeat: [{force_success: look}, {wait: 500ms}]
      - repeat: {selector: [work, [give_up, {wait: 1s}]]}

  look:
    if_then_else:
      - {ask: "ASK { ?self mosim:zone ?zone }", from: scene}
      - perceive:
          notice: |
            SELECT ?thing { ?self mosim:zone ?zone . ?thing mosim:zone ?zone ; a ?type
                            FILTER (?type IN (mosim:Part, mosim:Bench)) }
          update: &mark_moved |
            INSERT { ?part a w:Moved }
            WHERE { ?self w:fetches ?part . wits:changes wits:changed|wits:removed ?part }
      - perceive: {update: *mark_moved}

  work: [take_a_job, {retry: 6, do: fetch}, deliver, finish_the_product]

  take_a_job:
    # Shared updates run one after the other, so no two workers get the same part or place.
    # A bicycle that was begun comes first, then the shortest way.
    - store: plant
      from: agent
      update: |
        INSERT { ?self w:fetches ?part ; w:to ?bench . ?part w:meantFor ?bench ; w:is ?kind }
        WHERE {
          SELECT ?part ?bench ?kind {
            ?bench a mosim:Bench ; mosim:posX ?bx ; mosim:posZ ?bz .
            w:Bicycle w:needs ?kind .
            FILTER NOT EXISTS { ?other w:meantFor ?bench ; w:is ?kind }
            ?part mosim:kind ?kind ; mosim:posX ?x ; mosim:posZ ?z .
            FILTER NOT EXISTS { ?part w:meantFor ?anywhere }
            FILTER NOT EXISTS { ?part mosim:carrier ?someone }
          }
          ORDER BY DESC(EXISTS { ?begun w:meantFor ?bench })
                   ((?x - ?bx) * (?x - ?bx) + (?z - ?bz) * (?z - ?bz)) ?part ?bench
          LIMIT 1
        }
    - infer: CONSTRUCT WHERE { ?self w:fetches ?part ; w:to ?bench }
      from: plant

  fetch:
    - update: DELETE WHERE { ?part a w:Moved }
    - reactive_sequence:
        - name: the part is where it was
          selector:
            - ask: ASK { FILTER NOT EXISTS { ?part a w:Moved } }
            - [{set: global.moved_parts += 1}, fail]
        - motion: Locomotion/Walk
          instruct: &the_part SELECT ?TargetID { ?self w:fetches/mosim:id ?TargetID }
    - selector:
        - {instruct: *the_part, motion: Pose/Grasp}
        - [{set: global.failed_grasps += 1}, {wait: 600ms}, fail]
    - update: INSERT { ?self w:holds ?id } WHERE { ?self w:fetches/mosim:id ?id }

  deliver:
    - motion: Object/Carry
      instruct: &part_and_bench |
        SELECT ?SubjectID ?TargetID { ?self w:holds ?SubjectID ; w:to/mosim:id ?TargetID }
    - {retry: 3, do: {instruct: *part_and_bench, motion: Object/Move}}
    - update: &forget_the_job |
        DELETE WHERE { ?self w:fetches ?part ; w:to ?bench } ;
        DELETE WHERE { ?self w:holds ?id }
    - set: global.fitted += 1
    # Whoever fits the last part assembles.
    - store: plant
      update: |
        INSERT { ?part w:fittedAt ?bench } WHERE { ?self w:fetches ?part ; w:to ?bench } ;
        INSERT { ?self w:assembles ?bench }
        WHERE { ?self w:to ?bench
                FILTER NOT EXISTS { w:Bicycle w:needs ?kind
                                    FILTER NOT EXISTS { ?part w:fittedAt ?bench ; w:is ?kind } } } ;
        DELETE WHERE { ?self w:fetches ?part ; w:to ?bench }

  finish_the_product:
    selector:
      - {ask: "ASK { FILTER NOT EXISTS { ?self w:assembles ?bench } }", from: plant}
      - - force_success:
            - retry: 3
              do:
                from: [agent, plant]
                instruct: |
                  CONSTRUCT { [] mosim:mmu "Object/Assemble" ;
                                 mosim:mmuProperty [ mosim:key "TargetID" ; mosim:value ?id ] }
                  WHERE { ?self w:assembles/mosim:id ?id }
            - set: global.assembled += 1
        - store: plant
          update: |
            DELETE WHERE { ?self w:assembles ?bench .
                           ?part w:fittedAt ?bench ; w:meantFor ?bench ; w:is ?kind }

  give_up:
    - force_success:
        motion: Object/Release
        instruct: SELECT ?SubjectID { ?self w:holds ?SubjectID }
    - update: *forget_the_job
    - store: plant
      update: |
        DELETE WHERE { ?self w:fetches ?part ; w:to ?bench . ?part w:meantFor ?bench ; w:is ?kind }
