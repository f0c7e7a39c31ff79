openapi: 3.0.3
info:
  title: The Wits agent service
  version: "1"
  description: >-
    Behaviour execution in JSON under /v1, a SPARQL 1.1 endpoint for each agent, and AJAN's routes
    under /ajan. A refused request changes nothing. Any route may answer 401 (no token), 403 (a
    foreign Host or Origin), 408 (too slow) or 413 (too large). Every refusal is a `Refusal` in
    JSON, except under /ajan, where it is plain text.
security: [{}, {bearer: []}, {query: []}]

paths:
  /:
    get:
      operationId: listRoutes
      responses:
        "200":
          description: Each route as its method and path.
          content:
            application/json:
              schema: {type: object, required: [routes], properties: {routes: {$ref: "#/components/schemas/Names"}}}
  /openapi.yaml:
    get:
      operationId: getOpenApi
      responses:
        "200": {description: This file., content: {application/yaml: {}}}

  /v1/templates:
    get:
      operationId: listTemplates
      responses:
        "200":
          description: All templates.
          content:
            application/json:
              schema:
                type: object
                required: [templates]
                properties: {templates: {type: array, items: {$ref: "#/components/schemas/Template"}}}
    post:
      operationId: addTemplates
      description: >-
        Adds each brain that no other of the files includes, and each AJAN template. The files see
        each other and nothing else. Templates that are added together share their shared stores.
      parameters:
        - {name: file, in: query, description: The name of a body that is one file., schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [files]
              properties:
                files:
                  type: array
                  items:
                    type: object
                    required: [name, text]
                    properties: {name: {type: string}, text: {type: string}}
          application/yaml: {}
          application/xml: {}
          text/turtle: {}
          application/trig: {}
      responses:
        "201":
          description: The new names, and any warnings.
          content:
            application/json:
              schema:
                type: object
                required: [templates, diagnostics]
                properties:
                  templates: {$ref: "#/components/schemas/Names"}
                  diagnostics: {$ref: "#/components/schemas/Diagnostics"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/templates/{template}:
    parameters:
      - {name: template, in: path, required: true, schema: {type: string}}
    delete:
      operationId: deleteTemplate
      responses:
        "204": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}

  /v1/agents:
    get:
      operationId: listAgents
      responses:
        "200":
          description: Their names.
          content:
            application/json:
              schema: {type: object, required: [agents], properties: {agents: {$ref: "#/components/schemas/Names"}}}
    post:
      operationId: createAgent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, template]
              properties:
                name: {type: string}
                template: {type: string, description: "A template's name, or a label that only one has."}
                knowledge: {$ref: "#/components/schemas/Graph"}
                autonomous:
                  type: boolean
                  default: false
                  description: The service runs it, and gives its instructions to a co-simulator.
      responses:
        "201": {$ref: "#/components/responses/Agent"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    get:
      operationId: getAgent
      responses:
        "200": {$ref: "#/components/responses/Agent"}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: deleteAgent
      responses:
        "200":
          description: The instructions that were left, such as stops.
          content:
            application/json:
              schema:
                type: object
                required: [instructions]
                properties: {instructions: {type: array, items: {$ref: "#/components/schemas/Instruction"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/initialize:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    post:
      operationId: initialize
      description: Starts its set-up tree, unless that was done.
      responses:
        "200": {$ref: "#/components/responses/State"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/state:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    get:
      operationId: getState
      responses:
        "200": {$ref: "#/components/responses/State"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/perceive:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    post:
      operationId: perceive
      description: JSON changes the scene. In RDF, each subject and predicate replaces its like in the beliefs.
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/SceneChanges"}}
          text/turtle: {}
          application/trig: {}
          application/n-triples: {}
          application/n-quads: {}
          application/ld+json: {}
      responses:
        "204": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/run:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    post:
      operationId: run
      description: Lets it decide until it has to wait, and takes its next instruction.
      responses:
        "200":
          description: Its state, and the instruction or null.
          content:
            application/json:
              schema:
                type: object
                required: [state, instruction]
                properties:
                  state: {$ref: "#/components/schemas/State"}
                  instruction: {$ref: "#/components/schemas/Instruction"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/instructions/{instruction}:
    parameters:
      - {$ref: "#/components/parameters/Agent"}
      - {name: instruction, in: path, required: true, description: Its id., schema: {type: string}}
    post:
      operationId: completeInstruction
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                succeeded: {type: boolean, default: true}
                result: {$ref: "#/components/schemas/Graph"}
      responses:
        "204": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/abort:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    post:
      operationId: abort
      description: Halts all that it runs. `run` then gives the stops, and `initialize` starts it anew.
      responses:
        "204": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/events/{capability}:
    parameters:
      - {$ref: "#/components/parameters/Agent"}
      - {name: capability, in: path, required: true, schema: {type: string}}
    post:
      operationId: fireEvent
      requestBody: {$ref: "#/components/requestBodies/Rdf"}
      responses:
        "204": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/agents/{agent}/knowledge:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    get:
      operationId: getKnowledge
      parameters:
        - {name: behavior, in: query, description: Gives this behaviour's own store instead., schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Rdf"}
        default: {$ref: "#/components/responses/Refusal"}

  /v1/agents/{agent}/sparql:
    parameters:
      - {$ref: "#/components/parameters/Agent"}
      - {name: default-graph-uri, in: query, schema: {$ref: "#/components/schemas/Names"}}
      - {name: named-graph-uri, in: query, schema: {$ref: "#/components/schemas/Names"}}
    get:
      operationId: sparqlQuery
      parameters:
        - {name: query, in: query, required: true, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Results"}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: sparqlRequest
      requestBody:
        required: true
        content:
          application/sparql-query: {}
          application/sparql-update: {}
          application/x-www-form-urlencoded:
            schema: {type: object, properties: {query: {type: string}, update: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Results"}
        "204": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}

  /ajan/ping:
    get:
      operationId: ajanPing
      responses:
        "200": {description: pong, content: {text/plain: {}}}
  /ajan/agents:
    get:
      operationId: ajanListAgents
      responses:
        "200": {$ref: "#/components/responses/Rdf"}
        default: {$ref: "#/components/responses/TextRefusal"}
    post:
      operationId: ajanCreateAgent
      description: Creates an autonomous agent from one ajan:AgentInitialisation.
      requestBody: {$ref: "#/components/requestBodies/Rdf"}
      responses:
        "200": {$ref: "#/components/responses/Rdf"}
        default: {$ref: "#/components/responses/TextRefusal"}
  /ajan/agents/{agent}:
    parameters: [{$ref: "#/components/parameters/Agent"}]
    get:
      operationId: ajanDescribeAgent
      responses:
        "200": {$ref: "#/components/responses/Rdf"}
        default: {$ref: "#/components/responses/TextRefusal"}
    post:
      operationId: ajanFireEvent
      parameters:
        - {name: capability, in: query, required: true, description: An unknown one is ignored., schema: {type: string}}
      requestBody: {$ref: "#/components/requestBodies/Rdf"}
      responses:
        "200": {$ref: "#/components/responses/Rdf"}
        default: {$ref: "#/components/responses/TextRefusal"}
    delete:
      operationId: ajanDeleteAgent
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/TextRefusal"}
  /ajan/agents/{agent}/behaviors/{behavior}:
    parameters:
      - {$ref: "#/components/parameters/Agent"}
      - {name: behavior, in: path, required: true, description: The fragment of its IRI., schema: {type: string}}
    get:
      operationId: ajanDescribeBehavior
      parameters:
        - {name: method, in: query, schema: {type: string, enum: [info, knowledge], default: info}}
        - {name: mode, in: query, schema: {type: string, enum: [normal, detail], default: normal}}
      responses:
        "200": {$ref: "#/components/responses/Rdf"}
        default: {$ref: "#/components/responses/TextRefusal"}
  /ajan/agents/{agent}/{connection}/completeAction/{action}:
    parameters:
      - {$ref: "#/components/parameters/Agent"}
      - {name: connection, in: path, required: true, schema: {type: string}}
      - {name: action, in: path, required: true, schema: {type: string}}
    post:
      operationId: ajanCompleteAction
      description: Takes the result of an asynchronous service action, at its actn:asyncRequestURI.
      requestBody: {$ref: "#/components/requestBodies/Rdf"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/TextRefusal"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    query: {type: apiKey, in: query, name: token}
  parameters:
    Agent: {name: agent, in: path, required: true, description: Its name., schema: {type: string}}
  requestBodies:
    Rdf:
      content: &rdf
        text/turtle: {}
        application/trig: {}
        application/n-triples: {}
        application/n-quads: {}
        application/ld+json: {}
  responses:
    Done: {description: It is done.}
    Rdf: {description: A graph., content: *rdf}
    Results:
      description: The answer to an ASK or SELECT, or the graph of a CONSTRUCT or DESCRIBE.
      content:
        application/sparql-results+json: {}
        application/sparql-results+xml: {}
        text/csv: {}
        text/tab-separated-values: {}
        text/turtle: {}
        application/trig: {}
        application/n-triples: {}
        application/n-quads: {}
        application/ld+json: {}
    Agent:
      description: The agent.
      content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}
    State:
      description: The agent's state.
      content:
        application/json:
          schema: {type: object, required: [state], properties: {state: {$ref: "#/components/schemas/State"}}}
    Refusal:
      description: >-
        400 for bad input, 404 for an unknown name, 409 for a name that is taken or a template in
        use, 406 and 415 for a media type, 422 for a SPARQL request that failed or passed its
        budget, 429 at a limit.
      content:
        application/json:
          schema: {type: object, required: [diagnostics], properties: {diagnostics: {$ref: "#/components/schemas/Diagnostics"}}}
    TextRefusal:
      description: "The same, as lines of `file:line:column: message`."
      content: {text/plain: {}}
  schemas:
    Names: {type: array, items: {type: string}}
    State: {type: string, enum: [FRESH, RUNNING, SUCCEEDED, FAILED, ABORTED]}
    Graph:
      type: object
      required: [graph]
      properties:
        graph: {type: string}
        content_type: {type: string, default: text/turtle}
    Diagnostics:
      type: array
      items:
        type: object
        required: [file, line, column, severity, message]
        properties:
          file: {type: string}
          line: {type: integer, description: 0 if it is not known.}
          column: {type: integer}
          severity: {type: string, enum: [error, warning]}
          message: {type: string}
    Template:
      type: object
      required: [name, label, capabilities, agents]
      properties:
        name: {type: string}
        label: {type: string}
        capabilities: {$ref: "#/components/schemas/Names"}
        agents: {type: integer}
    Agent:
      type: object
      required: [name, url, template, state, behaviors, capabilities, instructions]
      properties:
        name: {type: string}
        url: {type: string}
        template: {type: string}
        state: {$ref: "#/components/schemas/State"}
        behaviors:
          type: array
          items:
            type: object
            required: [name, iri, label, state]
            properties:
              name: {type: string}
              iri: {type: string}
              label: {type: string}
              state: {$ref: "#/components/schemas/State"}
        capabilities: {$ref: "#/components/schemas/Names"}
        instructions: {type: integer, description: How many wait to be taken by `run`.}
    Instruction:
      type: object
      nullable: true
      required: [id, type, properties, graph, stop, awaited]
      properties:
        id: {type: string}
        type: {type: string, description: The motion type or the name of an action.}
        properties: {type: object, additionalProperties: {type: string}}
        graph: {type: string, description: All that a CONSTRUCT made as N-Triples.}
        stop: {type: boolean, description: Stop the instruction that has this id.}
        awaited: {type: boolean, description: False if it needs no completion.}
    SceneChanges:
      type: object
      properties:
        objects:
          description: New or changed ones, each in full.
          type: array
          items:
            type: object
            required: [id]
            properties:
              id: {type: string}
              name: {type: string}
              position: {type: array, items: {type: number}, minItems: 3, maxItems: 3}
              properties: {type: object, additionalProperties: {type: string}}
        removed: {$ref: "#/components/schemas/Names"}
        complete: {type: boolean, default: false, description: Whatever `objects` lacks is gone.}
