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
      description: |
        A code works once. Repeating the request with the same key only signs in.
        401 `captcha_required`, as for a sign-in. 403 `phone_code_required`: the site has a gateway, and the candidate a phone.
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
                captcha: {$ref: "#/components/schemas/Response"}
                phone_code: {$ref: "#/components/schemas/Response"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/session:
    post:
      operationId: signIn
      summary: Sign in, ending any earlier session
      description: |
        401 `captcha_required`: too many attempts have failed, and the key was not looked at. Send it again with a captcha.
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
                captcha: {$ref: "#/components/schemas/Response"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: signOut
      summary: Sign out
      responses:
        "204": {description: The session has ended.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/captcha:
    post:
      operationId: newCaptcha
      summary: Make a captcha for an ID number, registered or not
      description: |
        It is good for one answer within five minutes. An answer that comes too soon gets 429 `too_many_attempts`,
        and can be sent again after `Retry-After`. A wrong, old or spent one gets 401 `captcha_required`.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id_number]
              properties:
                id_number: {type: string}
                spoken: {type: string, enum: [zh, en], description: "Speak the digits in this language, instead of drawing them."}
      responses:
        "200": {$ref: "#/components/responses/Captcha"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/activation/phone-code:
    post:
      operationId: sendActivationCode
      summary: Send the phone on file the code that activating needs
      description: |
        One is sent a minute. 403 `no_phone_codes`: there is no gateway or no phone, and activating needs no such code.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id_number, code]
              properties:
                id_number: {type: string}
                code: {type: string}
                captcha: {$ref: "#/components/schemas/Response"}
      responses:
        "200": {$ref: "#/components/responses/CodeSent"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/reset/phone-code:
    post:
      operationId: sendResetCode
      summary: Send the phone on file a code to reset the password
      description: |
        It always needs a captcha. The answer is the same whether or not a code goes out.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id_number]
              properties:
                id_number: {type: string}
                captcha: {$ref: "#/components/schemas/Response"}
      responses:
        "200": {$ref: "#/components/responses/CodeSent"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/reset:
    post:
      operationId: resetPassword
      summary: Set a new password with a code from the phone, and sign in
      description: |
        A code works once. After no answer, sign in with the new password.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id_number, phone_code, key]
              properties:
                id_number: {type: string}
                phone_code: {$ref: "#/components/schemas/Response"}
                key: {$ref: "#/components/schemas/Key"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/phone-code:
    parameters:
      - $ref: "#/components/parameters/Batch"
    post:
      operationId: sendConfirmCode
      summary: Send the phone on file a code to confirm this revision
      description: |
        Confirming needs it where the site has `code_to_confirm` and the candidate a phone.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [base_revision]
              properties:
                base_revision: {type: integer, minimum: 0}
      responses:
        "200": {$ref: "#/components/responses/CodeSent"}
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
  /api/v1/password:
    put:
      operationId: changePassword
      summary: Change the password
      description: |
        The session ends, and the answer starts a new one. 403 `wrong_password`: `key` is not the current one.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [key, new_key]
              properties:
                key: {$ref: "#/components/schemas/Key"}
                new_key: {$ref: "#/components/schemas/Key"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/history:
    get:
      operationId: history
      summary: What has happened to the account and its forms, newest first
      description: |
        503 while SQL is away.
      parameters:
        - {name: batch, in: query, description: "Only the revisions of this batch's form.", schema: {type: string}}
        - {name: before, in: query, description: "The `next` of the page before.", schema: {type: integer, format: int64}}
      responses:
        "200":
          description: Fifty lines at most.
          content: {application/json: {schema: {$ref: "#/components/schemas/History"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/batches:
    get:
      operationId: batches
      summary: The candidate's batches, each with its window and form
      responses:
        "200":
          description: The batches, in the order in which they open.
          content: {application/json: {schema: {$ref: "#/components/schemas/BatchList"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/plans/{batch}:
    parameters:
      - $ref: "#/components/parameters/Batch"
      - $ref: "#/components/parameters/PlanVersion"
      - $ref: "#/components/parameters/Track"
      - $ref: "#/components/parameters/Subjects"
      - $ref: "#/components/parameters/Qualifications"
    get:
      operationId: searchPlan
      summary: Search the plan
      description: |
        The answer depends on the address alone. With the current `version`, any cache may keep it for five minutes.
      security: []
      parameters:
        - {name: q, in: query, description: "Words that must all match: names, codes, pinyin or its initials.", schema: {type: string, maxLength: 60}}
        - {name: place, in: query, description: "One of the batch's `places`.", schema: {type: string}}
        - {name: level, in: query, description: "One of the batch's `levels`.", schema: {type: string}}
        - {name: max_fee, in: query, description: "Yuan a year. Rows that name no amount pass.", schema: {type: integer, minimum: 0}}
        - {name: open, in: query, description: "Leave out what is closed to the candidate.", schema: {type: boolean}}
        - {name: offset, in: query, description: "How many offers to skip.", schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: Twenty offers at most, the closest first, each with up to three of its matching majors.
          content: {application/json: {schema: {$ref: "#/components/schemas/SearchResult"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/plans/{batch}/colleges/{college}:
    parameters:
      - $ref: "#/components/parameters/Batch"
      - $ref: "#/components/parameters/PlanVersion"
      - $ref: "#/components/parameters/Track"
      - $ref: "#/components/parameters/Subjects"
      - $ref: "#/components/parameters/Qualifications"
      - {name: college, in: path, required: true, description: The college's code., schema: {type: string}}
    get:
      operationId: college
      summary: All that one college offers
      security: []
      responses:
        "200":
          description: Its offers with all their majors; none for an unknown code.
          content: {application/json: {schema: {$ref: "#/components/schemas/College"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/confirm:
    parameters:
      - $ref: "#/components/parameters/Batch"
    post:
      operationId: confirmForm
      summary: Confirm and lock exactly the base revision
      description: |
        It makes a new revision with the same choices, and may be repeated like a save. 403 `wrong_password`.
      requestBody: {$ref: "#/components/requestBodies/WithPassword"}
      responses:
        "200": {$ref: "#/components/responses/Revised"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/unconfirm:
    parameters:
      - $ref: "#/components/parameters/Batch"
    post:
      operationId: unconfirmForm
      summary: Unlock a confirmed form
      requestBody: {$ref: "#/components/requestBodies/WithPassword"}
      responses:
        "200": {$ref: "#/components/responses/Revised"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/check:
    parameters:
      - $ref: "#/components/parameters/Batch"
    post:
      operationId: checkChoices
      summary: Check a list against the current plan and profile, and save nothing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [choices]
              properties:
                choices: {type: array, items: {$ref: "#/components/schemas/Choice"}}
                since: {type: integer, minimum: 0, description: "The plan version to list corrections from."}
                describe: {type: boolean, description: "Also return the names and facts behind the codes."}
      responses:
        "200":
          description: What a save would be refused for, and what deserves a second look.
          content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/sheet:
    parameters:
      - $ref: "#/components/parameters/Batch"
    post:
      operationId: readSheet
      summary: Read a pre-filled sheet into choices, and save nothing
      description: |
        The body is a workbook, a CSV file or pasted text, of 4 MiB at most.
      requestBody:
        required: true
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        "200":
          description: The choices, or what kept them from being read.
          content: {application/json: {schema: {$ref: "#/components/schemas/SheetReading"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/list:
    parameters:
      - $ref: "#/components/parameters/Batch"
    post:
      operationId: writeList
      summary: Write a list as a workbook that can be uploaded again
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [choices]
              properties:
                choices: {type: array, items: {$ref: "#/components/schemas/Choice"}}
      responses:
        "200":
          description: The workbook.
          content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/revisions/{revision}:
    parameters:
      - $ref: "#/components/parameters/Batch"
      - $ref: "#/components/parameters/Revision"
    get:
      operationId: readRevision
      summary: Any settled revision
      description: |
        An earlier one is a 503 while SQL is away or lacks it.
      responses:
        "200":
          description: The form, described by the plan version that it was made from.
          content: {application/json: {schema: {$ref: "#/components/schemas/Filed"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/forms/{batch}/revisions/{revision}/receipt:
    parameters:
      - $ref: "#/components/parameters/Batch"
      - $ref: "#/components/parameters/Revision"
    get:
      operationId: receipt
      summary: A signed receipt for any settled revision
      responses:
        "200":
          description: The receipt.
          content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/receipts/keys:
    get:
      operationId: publicKeys
      summary: The public keys that check receipts
      security: []
      responses:
        "200":
          description: Ed25519 keys, as PEM.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/receipts/check:
    post:
      operationId: checkReceipt
      summary: Check a receipt
      description: |
        422: `receipt_malformed`, `receipt_format`, `receipt_signature` or `receipt_choices`.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: {type: string, description: "A whole receipt, its first line, or the address in its QR code."}
      responses:
        "200":
          description: It is genuine.
          content: {application/json: {schema: {$ref: "#/components/schemas/Verified"}}}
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
    Revision: {name: revision, in: path, required: true, schema: {type: integer, minimum: 1}}
    PlanVersion: {name: version, in: query, description: "The batch's `plan_version`, which makes the answer cacheable.", schema: {type: integer}}
    Track: {name: track, in: query, description: The candidate's track., schema: {type: string}}
    Subjects: {name: subjects, in: query, description: "The candidate's subjects, with commas between.", schema: {type: string}}
    Qualifications: {name: qualifications, in: query, description: "The candidate's qualifications, with commas between.", schema: {type: string}}
  requestBodies:
    WithPassword:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [base_revision, key]
            properties:
              base_revision: {type: integer, minimum: 0}
              key: {$ref: "#/components/schemas/Key"}
              phone_code: {$ref: "#/components/schemas/Response"}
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
    Captcha:
      description: Six digits, drawn or spoken.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [id, media]
            properties:
              id: {type: string}
              media: {type: string, description: "A `data:` address of a PNG or WAV file."}
    CodeSent:
      description: The code has eight digits, and is good for ten minutes and five tries.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [id]
            properties:
              id: {type: string}
    Revised:
      description: The change is durable.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [revision, state, saved_at, plan_version, unconfirms]
            properties:
              revision: {type: integer, description: One above the base.}
              state: {type: string, enum: [saved, confirmed, abandoned]}
              saved_at: {type: string, format: date-time}
              plan_version: {type: integer}
              unconfirms: {type: integer}
  schemas:
    Key:
      type: string
      pattern: "^[0-9a-fA-F]{64}$"
      description: |
        Argon2id of the NFKC password, with the site's parameters, salted with the site's salt, ":" and the
        ID number (NFKC, without white space, in upper case).
    Response:
      type: object
      additionalProperties: false
      description: The answer to a captcha, or a code from the phone, with the id that it was issued under.
      required: [id, answer]
      properties:
        id: {type: string}
        answer: {type: string}
    Site:
      type: object
      additionalProperties: false
      required: [name, salt, argon2, now, phone_codes, code_to_confirm]
      properties:
        phone_codes: {type: boolean, description: Whether the site has an SMS gateway.}
        code_to_confirm: {type: boolean, description: Whether confirming needs a code from the phone on file.}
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
      required: [exam_number, name, id_number, subjects, locker_key]
      properties:
        exam_number: {type: string}
        name: {type: string}
        id_number: {type: string}
        phone: {type: string}
        sex: {type: string}
        district: {type: string}
        school: {type: string}
        class: {type: string}
        addressee: {type: string}
        address: {type: string, description: "Where the letter of admission goes."}
        postcode: {type: string}
        track: {type: string}
        subjects: {type: array, items: {type: string}}
        score: {type: number}
        rank: {type: integer}
        qualifications: {type: array, items: {type: string}}
        suspended: {type: boolean}
        locker_key: {type: string, description: "In hex, 32 bytes that encrypt what the page keeps in the browser, and 8 that label it."}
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
    BatchList:
      type: object
      additionalProperties: false
      required: [now, batches]
      properties:
        now: {type: string, format: date-time, description: "The clock that deadlines are judged by."}
        batches: {type: array, items: {$ref: "#/components/schemas/Batch"}}
    Batch:
      type: object
      additionalProperties: false
      description: A batch as it stands for this candidate.
      required: [code, name, shape, choices, majors_per_choice, adjust_required, counts, practice, later_round, sealed, plan_version, places, levels, opens, closes, confirm_closes, suspended, form, affected]
      properties:
        code: {type: string}
        name: {type: string}
        shape: {type: string, enum: [groups, majors, colleges]}
        choices: {type: integer}
        majors_per_choice: {type: integer}
        adjust_required: {type: boolean}
        counts: {type: string, enum: [last-save, confirmed]}
        unconfirms: {type: integer, description: "How often a form may be unconfirmed; absent for no limit."}
        practice: {type: boolean}
        later_round: {type: boolean}
        notice: {type: string}
        sealed: {type: boolean}
        plan_version: {type: integer}
        places: {type: array, items: {type: string}}
        levels: {type: array, items: {type: string}}
        opens: {type: string, format: date-time}
        closes: {type: string, format: date-time, description: "With any extension for this candidate."}
        confirm_closes: {type: string, format: date-time}
        suspended: {type: boolean}
        closed: {$ref: "#/components/schemas/Bar"}
        form: {$ref: "#/components/schemas/Form"}
        affected: {type: array, items: {type: integer}, description: The saved rows that a corrected plan or profile has changed or made invalid.}
    Bar:
      type: object
      additionalProperties: false
      description: Why something is closed to the candidate, with the code and value that a Fault would have.
      required: [code, value]
      properties:
        code: {type: string}
        value: {type: string}
    SearchResult:
      type: object
      additionalProperties: false
      required: [total, hidden, offers]
      properties:
        total: {type: integer}
        hidden: {type: integer, description: "How many more `open` kept out."}
        offers: {type: array, items: {$ref: "#/components/schemas/Offer"}}
    College:
      type: object
      additionalProperties: false
      required: [offers]
      properties:
        offers: {type: array, items: {$ref: "#/components/schemas/Offer"}}
    Offer:
      type: object
      additionalProperties: false
      description: What one choice can name. Its counts cover all its majors, listed or not.
      required: [college, college_name, major_count, seats, majors]
      properties:
        college: {type: string}
        college_name: {type: string}
        group: {type: string}
        group_name: {type: string}
        place: {type: string}
        level: {type: string}
        major_count: {type: integer}
        seats: {type: integer}
        majors: {type: array, items: {$ref: "#/components/schemas/Major"}}
        closed: {$ref: "#/components/schemas/Bar"}
    Major:
      type: object
      additionalProperties: false
      required: [code, name, seats]
      properties:
        code: {type: string}
        name: {type: string}
        seats: {type: integer}
        requirement: {type: string}
        years: {type: string}
        fee: {type: string}
        remarks: {type: string}
        past: {type: array, items: {$ref: "#/components/schemas/PastYear"}}
        closed: {$ref: "#/components/schemas/Bar"}
    PastYear:
      type: object
      additionalProperties: false
      description: The lowest admitted in an earlier year, where the batch shows it.
      required: [year]
      properties:
        year: {type: integer}
        score: {type: integer}
        rank: {type: integer}
    Check:
      type: object
      additionalProperties: false
      required: [plan_version, errors, warnings, changes, offers]
      properties:
        plan_version: {type: integer}
        errors: {type: array, items: {$ref: "#/components/schemas/Fault"}}
        warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}}
        changes: {type: array, items: {$ref: "#/components/schemas/PlanChange"}}
        offers: {type: array, items: {$ref: "#/components/schemas/Offer"}, description: "Those of the plan `since` come first, then the current ones."}
    PlanChange:
      type: object
      additionalProperties: false
      required: [row, field, before, after]
      properties:
        row: {type: integer}
        major: {type: integer}
        field: {type: string, enum: [college_name, group_name, place, level, name, seats, requirement, qualification, years, fee, remarks]}
        before: {type: string}
        after: {type: string}
    SheetReading:
      type: object
      additionalProperties: false
      required: [choices, problems, doubts]
      properties:
        choices: {type: array, items: {$ref: "#/components/schemas/Choice"}}
        problems: {type: array, items: {$ref: "#/components/schemas/SheetProblem"}, description: "While there are any, there are no choices."}
        doubts: {type: array, items: {$ref: "#/components/schemas/SheetProblem"}, description: "Names that are not the plan's, and rows left out."}
    SheetProblem:
      type: object
      additionalProperties: false
      required: [row, column, message, message_zh]
      properties:
        row: {type: integer, description: "As a spreadsheet shows it; 0 for the whole file."}
        column: {type: string}
        value: {type: string}
        message: {type: string}
        message_zh: {type: string}
    History:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Happening"}}
        next: {type: integer, format: int64}
    Happening:
      type: object
      additionalProperties: false
      required: [kind, at]
      properties:
        kind: {type: string, description: "save, confirm, unconfirm; register, reissue (each issues an activation code), activate, password, reset, correct, remove; signed_in, sign_in_failed, save_refused."}
        at: {type: string, format: date-time}
        device: {type: string}
        address: {type: string, description: "Masked."}
        batch: {type: string}
        revision: {type: integer}
        count: {type: integer, description: "How many choices the revision holds."}
        reason: {type: string, description: "A refusal's code."}
        times: {type: integer, description: "How many like events this line stands for."}
    Filed:
      type: object
      additionalProperties: false
      required: [form, offers]
      properties:
        form: {$ref: "#/components/schemas/Form"}
        offers: {type: array, items: {$ref: "#/components/schemas/Offer"}}
    Receipt:
      type: object
      additionalProperties: false
      required: [text, statement]
      properties:
        text: {type: string, description: "The whole receipt. Its first line goes in the QR code."}
        statement: {$ref: "#/components/schemas/Statement"}
    Verified:
      type: object
      additionalProperties: false
      required: [statement]
      properties:
        statement: {$ref: "#/components/schemas/Statement"}
        choices: {type: array, items: {$ref: "#/components/schemas/Choice"}, description: "Absent when the first line was checked alone."}
    Statement:
      type: object
      additionalProperties: false
      description: What a receipt vouches for.
      required: [key, site, exam_number, name, batch, batch_name, revision, state, saved_at, plan_version, entry, count, digest]
      properties:
        key: {type: integer, description: "The signing key's id."}
        site: {type: string}
        exam_number: {type: string}
        name: {type: string}
        batch: {type: string}
        batch_name: {type: string}
        practice: {type: boolean}
        revision: {type: integer}
        state: {type: string, enum: [saved, confirmed, abandoned]}
        saved_at: {type: string, format: date-time}
        plan_version: {type: integer}
        entry: {type: string, description: "The digest of the ledger's entry."}
        count: {type: integer}
        digest: {type: string, description: "SHA-256 of the receipt's lines after the first."}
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
