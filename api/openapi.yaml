openapi: 3.0.3
info:
  title: Zhiyuan
  version: "1"
  description: |
    Errors are RFC 9457 problems with a stable `code`. A 4xx means that this attempt changed nothing.
    After a 5xx or no answer the outcome is unknown: send the same request again until it is answered.
    A request body holds 256 KiB at most, and unknown fields are refused.
security:
  - bearer: []
  - cookie: []
paths:
  /readyz:
    get:
      operationId: ready
      summary: Whether this node can serve
      security: []
      responses:
        "200":
          description: It can.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/site:
    get:
      operationId: site
      summary: The site's name, clock and password parameters
      security: []
      responses:
        "200":
          description: The site.
          content: {application/json: {schema: {$ref: "#/components/schemas/Site"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/activation:
    post:
      operationId: activate
      summary: Set the first password with an activation code, and sign in
      description: A code works once. Repeating the request with the same key only signs in.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id_number, code, key]
              properties:
                id_number: {type: string}
                code: {type: string}
                key: {$ref: "#/components/schemas/Key"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/session:
    post:
      operationId: signIn
      summary: Sign in, ending any earlier session
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id_number, key]
              properties:
                id_number: {type: string}
                key: {$ref: "#/components/schemas/Key"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: signOut
      summary: Sign out
      responses:
        "204": {description: The session has ended.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/me:
    get:
      operationId: me
      summary: The candidate's registration
      responses:
        "200":
          description: The registration, with ID and phone numbers masked.
          content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}:
    parameters:
      - $ref: "#/components/parameters/Batch"
    get:
      operationId: readForm
      summary: The candidate's form
      responses:
        "200":
          description: The newest revision, which is 0 before the first save.
          content: {application/json: {schema: {$ref: "#/components/schemas/Form"}}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: saveForm
      summary: Save the whole form
      description: |
        An empty list abandons the batch. Repeating a save that was made answers 200 again, even after the deadline.
        403: the window is closed. 409: `base_revision` is not the newest. 422: `errors` lists every faulty row.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [base_revision, choices]
              properties:
                base_revision: {type: integer, minimum: 0}
                choices: {type: array, items: {$ref: "#/components/schemas/Choice"}}
      responses:
        "200": {$ref: "#/components/responses/Revised"}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    cookie:
      type: apiKey
      in: cookie
      name: zhiyuan_session
      description: A change made with the cookie also needs the header `X-Candidate`, holding the candidate's exam number.
  parameters:
    Batch: {name: batch, in: path, required: true, description: The batch's code., schema: {type: string}}
  responses:
    Problem:
      description: An error. A 429 or 503 has `Retry-After`.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Session:
      description: Signed in. The token is also set as a cookie.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [token]
            properties:
              token: {type: string}
    Revised:
      description: The change is durable.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [revision, saved_at]
            properties:
              revision: {type: integer, description: One above the base.}
              saved_at: {type: string, format: date-time}
  schemas:
    Key:
      type: string
      pattern: "^[0-9a-fA-F]{64}$"
      description: |
        Argon2id of the NFKC password, with the site's parameters, salted with the site's salt, ":" and the
        ID number (NFKC, without white space, in upper case).
    Site:
      type: object
      additionalProperties: false
      required: [name, salt, argon2, now]
      properties:
        name: {type: string}
        salt: {type: string}
        argon2:
          type: object
          additionalProperties: false
          required: [memory_kib, iterations, parallelism]
          properties:
            memory_kib: {type: integer}
            iterations: {type: integer}
            parallelism: {type: integer}
        now: {type: string, format: date-time}
    Me:
      type: object
      additionalProperties: false
      required: [exam_number, name, id_number, subjects]
      properties:
        exam_number: {type: string}
        name: {type: string}
        id_number: {type: string}
        phone: {type: string}
        sex: {type: string}
        district: {type: string}
        school: {type: string}
        class: {type: string}
        track: {type: string}
        subjects: {type: array, items: {type: string}}
        score: {type: number}
        rank: {type: integer}
        qualifications: {type: array, items: {type: string}}
        suspended: {type: boolean}
    Choice:
      type: object
      additionalProperties: false
      description: "groups: all four fields. majors: college and one major. colleges: all but group."
      required: [college]
      properties:
        college: {type: string}
        group: {type: string}
        majors: {type: array, items: {type: string}}
        adjust: {type: boolean}
    Form:
      type: object
      additionalProperties: false
      required: [revision, state, plan_version, unconfirms, choices]
      properties:
        revision: {type: integer}
        state: {type: string, enum: ["", saved, confirmed, abandoned]}
        saved_at: {type: string, format: date-time}
        plan_version: {type: integer}
        unconfirms: {type: integer, description: How often the form has been unconfirmed.}
        choices: {type: array, items: {$ref: "#/components/schemas/Choice"}}
        unsettled:
          description: A later revision that is still in doubt. While it is present, neither is final.
          allOf: [{$ref: "#/components/schemas/Form"}]
    Fault:
      type: object
      additionalProperties: false
      required: [row, code, message]
      properties:
        row: {type: integer, description: "The choice's position, from 1."}
        major: {type: integer, description: "The major's position in the choice, from 1."}
        code: {type: string}
        value: {type: string, description: What the message turns on.}
        message: {type: string}
    Problem:
      type: object
      additionalProperties: false
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string}
        detail: {type: string}
        errors: {type: array, items: {$ref: "#/components/schemas/Fault"}}
