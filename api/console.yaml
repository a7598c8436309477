openapi: 3.0.3
info:
  title: Zhiyuan console
  version: "1"
  description: |
    The staff's routes. Errors and limits are those of openapi.yaml. Every answer is cut to the caller's scope.
    A change made with the cookie needs the header X-Staff, which holds the login. A request with the header
    X-Unattended does not count as use of the session. A key is stretched like a candidate's, with "STAFF:"
    and the login in capitals in the place of the ID number.
security:
  - bearer: []
  - cookie: []
paths:
  /api/v1/console/site:
    get:
      operationId: site
      summary: The site's name and password parameters
      security: []
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Site"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/enrolment:
    post:
      operationId: enrol
      summary: Exchange an invitation code for the account's TOTP secret
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Enrolment"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Secret"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/session:
    post:
      operationId: signIn
      summary: Sign in or, with an invitation code, set the password and sign in
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Credentials"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: signOut
      summary: Sign out
      description: For every role.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/me:
    get:
      operationId: me
      summary: The caller
      description: For every role.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches:
    get:
      operationId: batches
      summary: The batches, with the deadline of the caller's district
      description: For every role.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/BatchList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/places:
    get:
      operationId: places
      summary: The places one level below a place
      description: For class, school, district, province.
      parameters:
        - {$ref: "#/components/parameters/place"}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Places"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/progress:
    get:
      operationId: progress
      summary: Counts by state and place, and saves over time
      description: For class, school, district, province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/place"}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Progress"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/candidates:
    get:
      operationId: candidates
      summary: A page of candidates, with their live state
      description: For class, school, district, province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/place"}
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/sort"}
        - {$ref: "#/components/parameters/after"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/state"}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/downloads:
    post:
      operationId: download
      summary: The whole list as a spreadsheet
      description: For class, school, district, province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/place"}
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/sort"}
        - {$ref: "#/components/parameters/state"}
      responses:
        "200": {description: Done., content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates:
    post:
      operationId: addCandidate
      summary: Add a late candidate
      description: For district, province.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Addition"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Changed"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates/{number}:
    get:
      operationId: candidate
      summary: One candidate, masked
      description: For class, school, district, province.
      parameters:
        - {name: number, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Candidate"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates/{number}/reveal:
    post:
      operationId: reveal
      summary: Show what is masked, on record
      description: For class, school, district, province.
      parameters:
        - {name: number, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Reason"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Revealed"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates/{number}/corrections:
    post:
      operationId: correct
      summary: Correct the fields that the role may
      description: For class, school, district, province.
      parameters:
        - {name: number, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Correction"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Changed"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates/{number}/suspension:
    post:
      operationId: suspend
      summary: Suspend a candidate, or restore one
      description: For district, province.
      parameters:
        - {name: number, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Suspension"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates/{number}/reset:
    post:
      operationId: resetPassword
      summary: Void the password and session, and issue a new code
      description: For district, province.
      parameters:
        - {name: number, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Reset"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Changed"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/candidates/{number}/timeline:
    get:
      operationId: timeline
      summary: All that happened to a candidate, newest first
      description: For district, province, auditor.
      parameters:
        - {name: number, in: path, required: true, schema: {type: string}}
        - {name: before, in: query, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Timeline"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/flags:
    get:
      operationId: flags
      summary: Devices from which many of one school's candidates last saved
      description: For district, province, auditor.
      parameters:
        - {$ref: "#/components/parameters/place"}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Flags"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/flags/candidates:
    get:
      operationId: flagged
      summary: Who last saved from a device or, without one, changed a form soon after a reset
      description: For district, province, auditor.
      parameters:
        - {$ref: "#/components/parameters/place"}
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/sort"}
        - {$ref: "#/components/parameters/after"}
        - {$ref: "#/components/parameters/limit"}
        - {name: device, in: query, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/audit:
    get:
      operationId: audit
      summary: Search the audit trail, newest first
      description: For province, auditor.
      parameters:
        - {name: operator, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {type: string}}
        - {name: q, in: query, schema: {type: string}, description: "An exam number, or part of a subject or a detail."}
        - {name: from, in: query, schema: {type: string, format: date-time}}
        - {name: to, in: query, schema: {type: string, format: date-time}}
        - {name: before, in: query, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Audit"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/audit/check:
    post:
      operationId: checkAudit
      summary: Check the whole chain
      description: For province, auditor.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/AuditCheck"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/staff:
    get:
      operationId: staff
      summary: The accounts below the caller
      description: For school, district, province.
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - {name: after, in: query, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/StaffList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: invite
      summary: Make an account
      description: For school, district, province.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Account"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/staff/{login}/reset:
    post:
      operationId: resetStaff
      summary: Void a password and TOTP, and issue a new invitation
      description: For school, district, province.
      parameters:
        - {name: login, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Reason"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/staff/{login}/access:
    post:
      operationId: setAccess
      summary: Disable or enable an account
      description: For school, district, province.
      parameters:
        - {name: login, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Access"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/health:
    get:
      operationId: health
      summary: Shards, backlog, drift and search
      description: For province.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/imports/{kind}:
    post:
      operationId: import
      summary: Start an import of batches, a plan, candidates or a round, or its preview
      description: For province.
      parameters:
        - {name: kind, in: path, required: true, schema: {type: string}}
        - {name: name, in: query, schema: {type: string}}
        - {name: batch, in: query, schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
        - {name: where, in: query, schema: {type: string}, description: "COLUMN=VALUE"}
        - {name: preview, in: query, schema: {type: boolean}}
        - {name: replace, in: query, schema: {type: boolean}}
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/extensions:
    post:
      operationId: extend
      summary: Start moving a deadline
      description: For province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Extension"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/extensions/withdrawal:
    post:
      operationId: withdrawExtensions
      summary: Start taking back personal extensions
      description: For province. What was saved under them stays.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Withdrawal"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/seal:
    post:
      operationId: seal
      summary: Start the seal
      description: For province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/reopening:
    post:
      operationId: reopen
      summary: Start lifting the seal
      description: For province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Reason"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/batches/{batch}/exports:
    post:
      operationId: export
      summary: Start exporting a sealed batch
      description: For province.
      parameters:
        - {name: batch, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Export"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/jobs:
    get:
      operationId: jobs
      summary: The last day's jobs
      description: For province.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/JobList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/jobs/{id}:
    get:
      operationId: job
      summary: A job's progress and outcome
      description: For province.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/jobs/{id}/files/{name}:
    get:
      operationId: jobFile
      summary: A file that a job made, from the node that ran it
      description: For province.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/controls:
    get:
      operationId: controls
      summary: The blocked networks, and the switches
      description: For province.
      responses:
        "200": {description: Both., content: {application/json: {schema: {$ref: "#/components/schemas/Controls"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/switches:
    post:
      operationId: setSwitch
      summary: Turn a lesser feature off or on
      description: For province. Every node obeys within two seconds.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Switching"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/blocks:
    post:
      operationId: block
      summary: Block an address or a network from the candidates' service
      description: For province. Every node obeys within two seconds.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Blocking"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/console/blocks/lifting:
    post:
      operationId: liftBlock
      summary: Lift a block
      description: For province. Every node obeys within two seconds.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Lifting"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    cookie: {type: apiKey, in: cookie, name: zhiyuan_staff}
  responses:
    Problem: {description: A problem., content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}}
  parameters:
    place: {name: place, in: query, schema: {$ref: "#/components/schemas/Place"}, description: "A district, then a school, then a class."}
    q: {name: q, in: query, schema: {type: string, maxLength: 60}, description: "Part of a name, its pinyin or an exam number."}
    state: {name: state, in: query, schema: {type: string}, description: "States with commas between them, or outstanding."}
    sort: {name: sort, in: query, schema: {type: string, enum: [exam_number, -exam_number, name, -name, place, -place]}}
    after: {name: after, in: query, schema: {type: string}, description: "The next of the page before."}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000}}
  schemas:
    Place: {type: array, maxItems: 3, items: {type: string}}
    Role: {type: string, enum: [province, district, school, class, auditor]}
    State: {type: string, enum: [not_activated, nothing_to_file, not_saved, saved, confirmed, abandoned, attention, finished, unfinished, unknown]}
    Source: {type: string, enum: [elasticsearch, replica, sql]}
    Fields: {type: object, description: By the headers of a roster., additionalProperties: {type: string}}
    Nothing:
      type: object
      additionalProperties: false
    Site:
      type: object
      additionalProperties: false
      required: [name, salt, argon2]
      properties:
        name: {type: string}
        salt: {type: string}
        argon2: {$ref: "#/components/schemas/Argon2"}
    Argon2:
      type: object
      additionalProperties: false
      required: [memory_kib, iterations, parallelism]
      properties:
        memory_kib: {type: integer}
        iterations: {type: integer}
        parallelism: {type: integer}
    Enrolment:
      type: object
      additionalProperties: false
      required: [login, invitation]
      properties:
        login: {type: string}
        invitation: {type: string}
    Secret:
      type: object
      additionalProperties: false
      required: [secret]
      properties:
        secret: {type: string}
    Credentials:
      type: object
      additionalProperties: false
      required: [login, key, otp]
      properties:
        login: {type: string}
        key: {type: string}
        otp: {type: string}
        invitation: {type: string}
    Token:
      type: object
      additionalProperties: false
      required: [token]
      properties:
        token: {type: string}
    Account:
      type: object
      additionalProperties: false
      required: [login, name, role, scope]
      properties:
        login: {type: string}
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        scope: {$ref: "#/components/schemas/Place"}
    Me:
      type: object
      additionalProperties: false
      required: [login, name, role, scope, corrects, invites, idle_seconds, now]
      properties:
        login: {type: string}
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        scope: {$ref: "#/components/schemas/Place"}
        corrects: {type: array, items: {type: string}}
        invites: {type: array, items: {$ref: "#/components/schemas/Role"}}
        idle_seconds: {type: integer}
        now: {type: string, format: date-time, description: "The server's time."}
    Member:
      type: object
      additionalProperties: false
      required: [login, name, role, scope, status, overseen]
      properties:
        login: {type: string}
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        scope: {$ref: "#/components/schemas/Place"}
        status: {type: string, enum: [invited, active, disabled]}
        signed_in: {type: string, format: date-time}
        overseen: {type: boolean}
    StaffList:
      type: object
      additionalProperties: false
      required: [members]
      properties:
        members: {type: array, items: {$ref: "#/components/schemas/Member"}}
        next: {type: string}
    Invitation:
      type: object
      additionalProperties: false
      required: [login, code, expires]
      properties:
        login: {type: string}
        code: {type: string}
        expires: {type: string, format: date-time}
    Reason:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: {type: string}
    Access:
      type: object
      additionalProperties: false
      required: [reason, disabled]
      properties:
        reason: {type: string}
        disabled: {type: boolean}
    Batch:
      type: object
      additionalProperties: false
      required: [code, name, opens, closes, sealed, practice, notice, states, outstanding, plan_version, plan_rows]
      properties:
        code: {type: string}
        name: {type: string}
        opens: {type: string, format: date-time}
        closes: {type: string, format: date-time}
        sealed: {type: boolean}
        practice: {type: boolean}
        notice: {type: string}
        states: {type: array, items: {$ref: "#/components/schemas/State"}, description: "Those that the caller can be shown."}
        outstanding: {type: array, items: {$ref: "#/components/schemas/State"}}
        plan_version: {type: integer}
        plan_rows: {type: integer}
        settings: {$ref: "#/components/schemas/Settings"}
    Settings:
      type: object
      required: [shape, choices, majors_per_choice, opens, closes, counts]
      properties:
        shape: {type: string, enum: [groups, majors, colleges]}
        choices: {type: integer}
        majors_per_choice: {type: integer}
        opens: {type: string, format: date-time}
        closes: {type: string, format: date-time}
        counts: {type: string, enum: [last-save, confirmed]}
        later_round: {type: boolean}
        lines: {type: object, additionalProperties: {type: number}}
        extensions: {type: array, items: {$ref: "#/components/schemas/Extended"}}
    Extended:
      type: object
      additionalProperties: false
      required: [until]
      properties:
        district: {type: string}
        until: {type: string, format: date-time}
    BatchList:
      type: object
      additionalProperties: false
      required: [batches, now]
      properties:
        batches: {type: array, items: {$ref: "#/components/schemas/Batch"}}
        now: {type: string, format: date-time}
    Places:
      type: object
      additionalProperties: false
      required: [place, names]
      properties:
        place: {$ref: "#/components/schemas/Place"}
        names: {type: array, items: {type: string}}
    Standing:
      type: object
      additionalProperties: false
      required: [place, counts]
      properties:
        place: {$ref: "#/components/schemas/Place"}
        counts: {type: object, additionalProperties: {type: integer}}
    Pulse:
      type: object
      additionalProperties: false
      required: [at, saves]
      properties:
        at: {type: string, format: date-time}
        saves: {type: integer}
    Progress:
      type: object
      additionalProperties: false
      required: [place, counts, parts, saves, beat_seconds, as_of]
      properties:
        place: {$ref: "#/components/schemas/Place"}
        counts: {type: object, additionalProperties: {type: integer}}
        parts: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        saves: {type: array, items: {$ref: "#/components/schemas/Pulse"}}
        beat_seconds: {type: integer}
        as_of: {type: string, format: date-time}
    Row:
      type: object
      additionalProperties: false
      required: [exam_number, name, place]
      properties:
        exam_number: {type: string}
        name: {type: string}
        place: {$ref: "#/components/schemas/Place"}
        state: {$ref: "#/components/schemas/State"}
        saved_at: {type: string, format: date-time}
    Page:
      type: object
      additionalProperties: false
      required: [rows, as_of, source]
      properties:
        rows: {type: array, items: {$ref: "#/components/schemas/Row"}}
        next: {type: string}
        total: {type: integer}
        as_of: {type: string, format: date-time}
        counting: {type: boolean, description: "Every candidate is being gone over again, so rows may be missing."}
        source: {$ref: "#/components/schemas/Source"}
    Filed:
      type: object
      additionalProperties: false
      required: [batch, state, closes]
      properties:
        batch: {type: string}
        state: {$ref: "#/components/schemas/State"}
        saved_at: {type: string, format: date-time}
        closes: {type: string, format: date-time}
    Candidate:
      type: object
      additionalProperties: false
      required: [exam_number, revision, fields, active, suspended, forms]
      properties:
        exam_number: {type: string}
        revision: {type: integer}
        fields: {$ref: "#/components/schemas/Fields"}
        active: {type: boolean}
        suspended: {type: boolean}
        forms: {type: array, items: {$ref: "#/components/schemas/Filed"}}
    Revealed:
      type: object
      additionalProperties: false
      required: [fields]
      properties:
        fields: {$ref: "#/components/schemas/Fields"}
    Addition:
      type: object
      additionalProperties: false
      required: [exam_number, reason, fields]
      properties:
        exam_number: {type: string}
        reason: {type: string}
        fields: {$ref: "#/components/schemas/Fields"}
    Correction:
      type: object
      additionalProperties: false
      required: [base_revision, reason, fields]
      properties:
        base_revision: {type: integer}
        reason: {type: string}
        fields: {$ref: "#/components/schemas/Fields"}
    Feature: {type: string, enum: [search, sheets, history, receipts, notices]}
    Switch:
      type: object
      additionalProperties: false
      required: [feature, "on"]
      properties:
        feature: {$ref: "#/components/schemas/Feature"}
        "on": {type: boolean}
    Block:
      type: object
      additionalProperties: false
      required: [network, reason, operator, since]
      properties:
        network: {type: string}
        reason: {type: string}
        operator: {type: string}
        since: {type: string, format: date-time}
        until: {type: string, format: date-time}
    Controls:
      type: object
      additionalProperties: false
      required: [blocks, switches]
      properties:
        blocks: {type: array, items: {$ref: "#/components/schemas/Block"}}
        switches: {type: array, items: {$ref: "#/components/schemas/Switch"}}
    Switching:
      type: object
      additionalProperties: false
      required: [feature, "on", reason]
      properties:
        feature: {$ref: "#/components/schemas/Feature"}
        "on": {type: boolean}
        reason: {type: string}
    Blocking:
      type: object
      additionalProperties: false
      required: [network, reason]
      properties:
        network: {type: string, description: "An address, or a network of /16 (IPv6: /32) at the widest."}
        minutes: {type: integer, minimum: 0, description: Without it the block holds until it is lifted.}
        reason: {type: string}
    Lifting:
      type: object
      additionalProperties: false
      required: [network, reason]
      properties:
        network: {type: string}
        reason: {type: string}
    Suspension:
      type: object
      additionalProperties: false
      required: [base_revision, reason, suspended]
      properties:
        base_revision: {type: integer}
        reason: {type: string}
        suspended: {type: boolean}
    Reset:
      type: object
      additionalProperties: false
      required: [base_revision, reason]
      properties:
        base_revision: {type: integer}
        reason: {type: string}
    Changed:
      type: object
      additionalProperties: false
      properties:
        code: {type: string}
        code_expires: {type: string, format: date-time}
        invalid_forms: {type: integer}
    Moment:
      type: object
      additionalProperties: false
      required: [source, kind, at]
      properties:
        source: {type: string, enum: [entry, event, staff]}
        kind: {type: string}
        at: {type: string, format: date-time}
        agent: {type: string}
        address: {type: string}
        batch: {type: string}
        revision: {type: integer}
        digest: {type: string}
        reason: {type: string}
        times: {type: integer}
        first: {type: string, format: date-time}
        fields: {type: array, items: {type: string}}
        result: {type: string}
    Timeline:
      type: object
      additionalProperties: false
      required: [exam_number, name, place, moments]
      properties:
        exam_number: {type: string}
        name: {type: string}
        place: {$ref: "#/components/schemas/Place"}
        moments: {type: array, items: {$ref: "#/components/schemas/Moment"}}
        next: {type: string}
    Device:
      type: object
      additionalProperties: false
      required: [place, device, accounts]
      properties:
        place: {$ref: "#/components/schemas/Place"}
        device: {type: string}
        accounts: {type: integer}
    Flags:
      type: object
      additionalProperties: false
      required: [devices]
      properties:
        devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
    Record:
      type: object
      additionalProperties: false
      required: [number, at, operator, action, subject, result, detail, intact]
      properties:
        number: {type: integer}
        at: {type: string, format: date-time}
        operator: {type: string}
        action: {type: string}
        subject: {type: string}
        exam_number: {type: string}
        result: {type: string}
        detail: {type: string}
        intact: {type: boolean}
    Audit:
      type: object
      additionalProperties: false
      required: [records]
      properties:
        records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        next: {type: string}
    AuditCheck:
      type: object
      additionalProperties: false
      required: [intact, number, mac]
      properties:
        intact: {type: boolean}
        number: {type: integer}
        mac: {type: string}
    Shard:
      type: object
      required: [name, redis, broker, state, slots, open, staged, backlog, broken]
      properties:
        name: {type: string}
        redis: {type: string}
        broker: {type: string}
        state: {type: string}
        slots: {type: integer}
        open: {type: integer}
        staged: {type: integer}
        backlog: {type: integer}
        broken: {type: boolean}
        trouble: {type: string}
    Finding:
      type: object
      additionalProperties: false
      required: [kind, text, since]
      properties:
        kind: {type: string}
        text: {type: string}
        since: {type: string, format: date-time}
    Search:
      type: object
      additionalProperties: false
      required: [source, elasticsearch, as_of]
      properties:
        source: {$ref: "#/components/schemas/Source"}
        elasticsearch: {type: boolean}
        as_of: {type: string, format: date-time}
    Health:
      type: object
      additionalProperties: false
      required: [sharded, shards, drift, findings, candidates, search]
      properties:
        sharded: {type: boolean}
        shards: {type: array, items: {$ref: "#/components/schemas/Shard"}}
        drift: {type: integer}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        candidates: {type: integer}
        search: {$ref: "#/components/schemas/Search"}
    Stretch:
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
    Extension:
      type: object
      additionalProperties: false
      required: [reason, until]
      properties:
        reason: {type: string}
        until: {type: string, format: date-time}
        district: {type: string}
        turned_away: {$ref: "#/components/schemas/Stretch"}
        preview: {type: boolean}
    Withdrawal:
      type: object
      additionalProperties: false
      description: Names either those turned away in a stretch of time, or one candidate.
      required: [reason]
      properties:
        reason: {type: string}
        turned_away: {$ref: "#/components/schemas/Stretch"}
        exam_number: {type: string}
        preview: {type: boolean}
    Export:
      type: object
      additionalProperties: false
      required: [format]
      properties:
        format: {type: string, enum: [jsonl, csv, xlsx, dbf]}
    SheetProblem:
      type: object
      additionalProperties: false
      required: [row, column, message, message_zh]
      properties:
        row: {type: integer}
        column: {type: string}
        value: {type: string}
        message: {type: string}
        message_zh: {type: string}
    Change:
      type: object
      additionalProperties: false
      required: [verb, key]
      properties:
        verb: {type: string, enum: [add, change, remove]}
        key: {type: string}
        fields: {type: array, items: {type: string}}
    Report:
      type: object
      required: [rows, added, changed, removed, unchanged, invalid_forms, errors, error_count]
      properties:
        rows: {type: integer}
        seats: {type: integer}
        added: {type: integer}
        changed: {type: integer}
        removed: {type: integer}
        unchanged: {type: integer}
        invalid_forms: {type: integer}
        codes: {type: integer}
        dry_run: {type: boolean}
        changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
        notes: {type: array, items: {type: string}}
        errors: {type: array, items: {$ref: "#/components/schemas/SheetProblem"}}
        error_count: {type: integer}
    Facts:
      type: object
      additionalProperties: false
      properties:
        candidates: {type: integer}
        seal: {type: integer}
        digest: {type: string}
    Job:
      type: object
      additionalProperties: false
      required: [id, kind, subject, operator, started_at, status, done, total]
      properties:
        id: {type: string}
        kind: {type: string}
        subject: {type: string}
        operator: {type: string}
        started_at: {type: string, format: date-time}
        status: {type: string, enum: [running, done, refused, failed, interrupted]}
        step: {type: string}
        done: {type: integer}
        total: {type: integer}
        error: {type: string}
        report: {$ref: "#/components/schemas/Report"}
        facts: {$ref: "#/components/schemas/Facts"}
        files: {type: array, items: {type: string}}
    JobList:
      type: object
      additionalProperties: false
      required: [jobs]
      properties:
        jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
    Problem:
      type: object
      required: [status, code, detail]
      properties:
        status: {type: integer}
        code: {type: string}
        detail: {type: string}
        errors: {type: array, items: {$ref: "#/components/schemas/SheetProblem"}}
