openapi: 3.1.0
info:
  title: Wits Studio
  version: "1"
  description: |
    All that Studio knows of a scene, a recording or a game. The client pulls, one request of a kind
    at a time, so the run never waits for it.

    - The server binds to loopback, and checks `Host` and `Origin`. It prints
      `http://127.0.0.1:PORT/#token=TOKEN`. Paths under `/api` need that token; the page's own files
      (`/`, `/studio.js`, `/studio.css`) do not.
    - A read with `tick` tells how things stood after that step. A tick outside what is kept counts as
      the nearest that is, and the answer names the tick that it is of.
    - What a user can bring about (a refusal, a mistake in a file or an expression, a conflict, an
      agent that is gone) has status 200 and a field that tells of it. Other statuses mean a faulty
      request (400), a wrong token (401), a foreign host, origin or path (403), a missing capability
      (404), a damaged recording (500) or a run that has ended (503), and have the body `{"error": TEXT}`.
    - An agent is its index. A point is `[x, z]`, in metres. A file is named by its path from the
      scene's folder, in every `file` field too.
security: [{token: []}]

paths:
  /api/state:
    get:
      summary: What changes all the time. It is asked for several times a second.
      responses:
        "200": &state
          description: The state.
          content: {application/json: {schema: {$ref: "#/components/schemas/State"}}}

  /api/control:
    post:
      summary: Pauses, steps, restarts, and chooses whom to watch. What is left out stays as it is.
      requestBody:
        content:
          application/json:
            schema:
              properties:
                paused: {type: boolean, description: Going on clears `stop`.}
                speed: {type: number, description: Simulated seconds in a second. A game ignores it.}
                step: {type: integer, description: "Pauses, makes so many steps, then answers."}
                restart: {const: true, description: "Starts the scene afresh, with the drafts."}
                watch:
                  type: [integer, "null"]
                  description: The selected agent, whose decisions are taken down from now on.
                profile: {type: boolean, description: True begins afresh; false keeps the figures.}
                breakpoints:
                  description: Replaces all of them. `State.breakpoints` tells of faulty ones.
                  type: array
                  items: {$ref: "#/components/schemas/Breakpoint"}
      responses: {"200": *state}

  /api/scene:
    get:
      summary: What rarely changes. It is asked for again when a frame has another `revision`.
      parameters: [&tick {name: tick, in: query, schema: {type: integer}}]
      responses:
        "200":
          description: The scene.
          content: {application/json: {schema: {$ref: "#/components/schemas/Scene"}}}

  /api/frame:
    get:
      summary: Where every agent is and what it does. It is asked for up to 30 times a second.
      parameters: [*tick]
      responses:
        "200":
          description: |
            Little-endian. A head of `u32 tick, u32 revision, u32 count`, then 20 bytes for each agent,
            by rising index: `u32 index, f32 x, f32 z, u16 kind, u16 action, i16 facing,
            u16 generation`. `kind` and `action` are places in the Scene's lists, and 65535 is no
            action. `facing` is `atan2(z, x)` in ten-thousandths of a radian. `x` is NaN for an agent
            with no body.
          content: {application/octet-stream: {}}

  /api/values:
    get:
      summary: The metrics and the global keys.
      parameters: [*tick]
      responses:
        "200":
          description: The values.
          content:
            application/json:
              schema:
                properties:
                  tick: {type: integer}
                  metrics: {additionalProperties: {type: [number, "null"]}}
                  globals:
                    description: Spelt out, by full name, such as `global.balance`.
                    additionalProperties: {type: string}

  /api/influence:
    get:
      summary: One of `Scene.influence`.
      parameters: [*tick, {name: name, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: |
            Little-endian: `f32 x, f32 z` of the first cell's corner, `f32` side of a cell,
            `u32 columns, u32 rows`, then an `f32` for each cell, row by row. Cells are merged to
            at most 256 a side. A map that is not built yet has none.
          content: {application/octet-stream: {}}

  /api/find:
    get:
      summary: The agents for which an expression of their keys holds.
      description: Brains for which it does not compile are passed over; if all are, it is an error.
      parameters: [*tick, {name: where, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: The agents, or what is wrong with the expression.
          content:
            application/json:
              schema:
                properties:
                  agents: {type: array, items: {type: integer}}
                  error: {type: string}

  /api/agent:
    get:
      summary: All of one agent. It is asked for about four times a second.
      parameters: [*tick, &agent {name: agent, in: query, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: The agent, or only `error` if there is none.
          content:
            application/json:
              schema:
                properties:
                  tick: {type: integer}
                  mind: {description: "`brain`, `nodes` and `keys`, as in docs/why.md."}
                  path:
                    description: The way that it has still to walk; of a past tick, as far as `history` knows.
                    type: array
                    items: {$ref: "#/components/schemas/Point"}
                  error: {type: string}

  /api/why:
    get:
      summary: Why an agent does what it does, or why it does not run a node.
      parameters:
        - *tick
        - *agent
        - {name: not, in: query, schema: {type: string}, description: A node's number or name.}
      responses:
        "200":
          description: What `wits why --json` prints, or only `error`.
          content: {application/json: {}}

  /api/history:
    get:
      summary: An agent's actions, and series to plot, over all that is kept. Asked once a second.
      parameters:
        - {name: agent, in: query, schema: {type: integer}}
        - name: series
          in: query
          description: "Repeated: `metric:NAME`, or `key:NAME` for a key of the agent or a global one."
          schema: {type: array, items: {type: string}}
      responses:
        "200":
          description: The history. A slot's earlier owners are no part of it.
          content:
            application/json:
              schema:
                properties:
                  complete: {type: boolean, description: "If not, the next answer reaches further."}
                  spans:
                    description: In order. `from` is the first tick at which the action ran.
                    type: array
                    items:
                      properties:
                        action: {type: string}
                        from: {type: integer}
                        to: {type: integer, description: The last tick at which it ran.}
                  ticks: {type: array, items: {type: integer}, description: At most 1000 samples.}
                  series:
                    description: By the names asked for, a value for each of `ticks`. A bool is 0 or 1.
                    additionalProperties: {type: array, items: {type: [number, "null"]}}
                  trail:
                    description: Where the agent was at each of `ticks`, or null.
                    type: array
                    items: {oneOf: [{$ref: "#/components/schemas/Point"}, {type: "null"}]}

  /api/query:
    post:
      summary: Runs a SPARQL query on an agent's beliefs, with its brain's prefixes.
      requestBody:
        content:
          application/json:
            schema:
              required: [agent, query]
              properties: {agent: {type: integer}, query: {type: string}, tick: {type: integer}}
      responses:
        "200":
          description: One of these.
          content:
            application/json:
              schema:
                properties:
                  results: {description: "SPARQL 1.1 JSON results, of a SELECT or an ASK."}
                  triples: {type: string, description: "N-Triples, of a CONSTRUCT or a DESCRIBE."}
                  error: {type: string}

  /api/order:
    post:
      summary: Gives one of the scene's commands, paused or not, or asks what it would do.
      requestBody:
        content:
          application/json:
            schema:
              required: [command, arguments]
              properties:
                command: {type: string}
                arguments:
                  description: By parameter; a bool, a number, a point, a kind's name or an agent.
                  type: object
                preview: {type: boolean}
      responses:
        "200":
          description: The receipt.
          content:
            application/json:
              schema:
                properties:
                  refusal: {type: [string, "null"], description: As in docs/playing.md.}
                  reason: {type: string}
                  price: {type: number}
                  agent: {type: [integer, "null"]}

  /api/files:
    get:
      summary: The scene's file and those that its brains are read from, as they are on disk.
      description: It is asked for again when `State.files` changes.
      responses:
        "200":
          description: The files.
          content:
            application/json:
              schema:
                type: array
                items:
                  properties:
                    path: {type: string}
                    text: {type: string, description: "UTF-8, with its own line ends."}
                    stamp: {type: string, description: A hash of its bytes.}

  /api/drafts:
    post:
      summary: Reloads the brains with these texts in place of files. Nothing is written.
      description: |
        It replaces all earlier drafts. After an error the agents keep the brains that they have.
        A draft of the scene's file applies too, but its map counts from the next restart.
      requestBody:
        content:
          application/json:
            schema: {description: Texts by path., additionalProperties: {type: string}}
      responses:
        "200":
          description: The state, whose `diagnostics` and `applied` tell what came of it.
          content: {application/json: {schema: {$ref: "#/components/schemas/State"}}}

  /api/save:
    post:
      summary: Replaces a file in one move, if it still has this stamp. Its draft is dropped.
      requestBody:
        content:
          application/json:
            schema:
              required: [path, text, stamp]
              properties: {path: {type: string}, text: {type: string}, stamp: {type: string}}
      responses:
        "200":
          description: What came of it.
          content:
            application/json:
              schema:
                properties:
                  saved: {type: boolean, description: False with no `error` if the stamp differs.}
                  stamp: {type: string, description: What the file has now.}
                  error: {type: string}

  /api/profile:
    get:
      summary: What has been measured since `profile` was last turned on.
      responses:
        "200":
          description: "`steps`, `sample` and `brains`, as in docs/why.md."
          content: {application/json: {}}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Point: {type: array, items: {type: number}, minItems: 2, maxItems: 2}

    Diagnostic:
      properties:
        file: {type: string}
        line: {type: integer, description: From 1; 0 if unknown.}
        column: {type: integer}
        severity: {enum: [error, warning]}
        message: {type: string}
        hint: {type: string}
        count: {type: integer, description: "Of a fault, how often it happened."}

    Breakpoint:
      description: |
        It pauses after the step in which a node starts, or in which an expression turns true, for one
        agent or for any. An expression of global keys needs no agent.
      properties:
        brain: {type: string, description: With `node`.}
        node: {type: integer}
        when: {type: string}
        agent: {type: integer}
        error: {type: string, readOnly: true}

    State:
      properties:
        run: {type: string, description: It differs after any restart. It is not the token.}
        name: {type: string}
        source: {enum: [scene, recording, game]}
        can:
          description: |
            `control` is pausing, stepping and speed: the client plays a recording by asking for
            ticks. `rewind` is reading with `tick`, and `edit` is drafts and saving.
          type: array
          items: {enum: [control, restart, rewind, breakpoints, play, files, edit, profile]}
        first_tick: {type: integer, description: The earliest that can be asked for.}
        tick: {type: integer, description: The latest.}
        tick_seconds: {type: number}
        paused: {type: boolean}
        speed: {type: number}
        profiling: {type: boolean}
        step_ms: {type: number, description: What a recent step took.}
        ending: {type: [string, "null"], description: How the scene ended.}
        stop:
          description: The breakpoint that paused the run.
          type: [object, "null"]
          properties: {breakpoint: {type: integer}, agent: {type: [integer, "null"]}}
        breakpoints: {type: array, items: {$ref: "#/components/schemas/Breakpoint"}}
        files: {type: string, description: It differs when any file has changed on disk.}
        drafts: {type: array, items: {type: string}, description: The paths that have one.}
        applied: {type: boolean, description: False while errors keep the latest edit from running.}
        diagnostics:
          description: Of the latest load or reload, from drafts or from disk.
          type: array
          items: {$ref: "#/components/schemas/Diagnostic"}
        faults:
          description: Of brains at run time, one for each place, with a `count`.
          type: array
          items: {$ref: "#/components/schemas/Diagnostic"}

    Shape:
      description: A disc if `radius` is above 0, else a box of `size`. A colour is CSS, or empty.
      properties:
        name: {type: string}
        color: {type: string}
        radius: {type: number}
        size: {$ref: "#/components/schemas/Point"}

    Scene:
      description: A game, or its recording, has a kind for each brain, and no size or obstacles.
      properties:
        revision: {type: integer, description: "It differs after a reload, or a change of the map."}
        size: {oneOf: [{$ref: "#/components/schemas/Point"}, {type: "null"}]}
        color: {type: string}
        obstacles:
          description: Without solid objects, which are agents.
          type: array
          items:
            $ref: "#/components/schemas/Shape"
            properties: {at: {$ref: "#/components/schemas/Point"}}
        kinds:
          type: array
          items:
            $ref: "#/components/schemas/Shape"
            properties:
              part: {enum: [walker, object, offstage]}
              brain: {type: [string, "null"]}
              cones:
                description: Its `vision` senses; `angle` is the full one, in degrees.
                type: array
                items: {properties: {range: {type: number}, angle: {type: number}}}
              motives: {type: array, items: {properties: {name: {type: string}, max: {type: number}}}}
              traits: {type: array, items: {type: string}}
              beliefs: {type: boolean}
        actions: {type: array, items: {properties: {name: {type: string}, color: {type: string}}}}
        influence: {type: array, items: {type: string}}
        purse: {type: [string, "null"], description: A name among the `globals`.}
        commands:
          type: array
          items:
            properties:
              name: {type: string}
              about: {type: string}
              group: {type: string}
              deed: {enum: [nothing, spawn, change, remove]}
              parameters:
                type: array
                items:
                  properties:
                    name: {type: string}
                    about: {type: string}
                    type: {enum: [bool, int, float, point, kind, agent]}
                    min: {type: [number, "null"]}
                    max: {type: [number, "null"]}
                    kinds: {type: array, items: {type: string}}
                    default: {description: As an argument is given; null if it has none.}
                    optional: {type: boolean}
