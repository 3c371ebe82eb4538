; A finder gives a row of its model: on the class, at the end of a query, or from a factory.
((scoped_call_expression scope: (_) @receiver name: (name) @name) @expression.result
  (#match? @name "^(create|forceCreate|find|findOr(Fail|New)|first|firstOr(Create|Fail|New)|firstWhere|sole|updateOrCreate)$")
  (#set! element))
((member_call_expression
  object: [
    (scoped_call_expression scope: (_) @type name: (name) @_first)
    (member_call_expression object: [
      (scoped_call_expression scope: (_) @type name: (name) @_first)
      (member_call_expression object: [
        (scoped_call_expression scope: (_) @type name: (name) @_first)
        (member_call_expression object: (scoped_call_expression scope: (_) @type name: (name) @_first))
      ])
    ])
  ]
  name: (name) @_last) @expression.cast
  (#match? @_first "^(factory|query|where\\w*|with\\w*|has|doesntHave|orderBy\\w*|latest|oldest|select|onlyTrashed|inRandomOrder|lockForUpdate)$")
  (#match? @_last "^((create|make)One|create|forceCreate|find|findOr(Fail|New)|first|firstOr(Create|Fail|New)|firstWhere|sole|updateOrCreate)$")
  (#not-match? @expression.cast "->(count|times)\\(|::factory\\([^)]"))
(foreach_statement . (member_call_expression
  object: [
    (scoped_call_expression scope: (_) @type name: (name) @_first)
    (member_call_expression object: [
      (scoped_call_expression scope: (_) @type name: (name) @_first)
      (member_call_expression object: [
        (scoped_call_expression scope: (_) @type name: (name) @_first)
        (member_call_expression object: (scoped_call_expression scope: (_) @type name: (name) @_first))
      ])
    ])
  ]
  name: (name) @_last) @expression.builtin
  (#match? @_first "^(query|where\\w*|with\\w*|has|doesntHave|orderBy\\w*|latest|oldest|select|onlyTrashed|inRandomOrder|lockForUpdate)$")
  (#any-of? @_last "cursor" "get" "lazy" "paginate"))
(foreach_statement . (scoped_call_expression scope: (_) @type name: (name) @_all) @expression.builtin
  (#any-of? @_all "all" "cursor"))

; `popular()` on a model or its query runs `scopePopular`.
(scoped_call_expression scope: (_) @receiver name: (name) @implied (#set! prefix "scope"))
(member_call_expression
  object: [
    (scoped_call_expression scope: (_) @receiver)
    (member_call_expression object: [
      (scoped_call_expression scope: (_) @receiver)
      (member_call_expression object: [
        (scoped_call_expression scope: (_) @receiver)
        (member_call_expression object: (scoped_call_expression scope: (_) @receiver))
      ])
    ])
  ]
  name: (name) @implied
  (#set! prefix "scope"))

; A relation is read like a field, and one that holds a single row gives its model.
(method_declaration name: (name) @property body: (_ . (return_statement) @_body)
  (#match? @_body "^return \\$this\\s*->(belongsTo|has(One|Many)|morph(One|Many|ToMany|edByMany))\\w*\\("))
(member_call_expression object: (variable_name) @_this name: (name) @_relation
  arguments: (arguments . (argument (class_constant_access_expression . (_) @returns)))
  (#eq? @_this "$this") (#any-of? @_relation "belongsTo" "hasOne" "hasOneThrough" "morphOne"))

; A facade has the methods of the class that it names.
(method_declaration name: (name) @_accessor
  body: (_ (return_statement (class_constant_access_expression) @mixin))
  (#eq? @_accessor "getFacadeAccessor"))

; Dispatching a job makes one, and runs its `handle`.
(scoped_call_expression scope: (_) @receiver name: (name) @implied
  (#match? @implied "^dispatch(Sync|Now|If|Unless|AfterResponse)?$") (#set! names "__construct handle"))
([
  (function_call_expression function: (name) @implied arguments: (arguments . (argument (object_creation_expression) @receiver)))
  (member_call_expression name: (name) @implied arguments: (arguments . (argument (object_creation_expression) @receiver)))
  (scoped_call_expression name: (name) @implied arguments: (arguments . (argument (object_creation_expression) @receiver)))
]
  (#match? @implied "^dispatch(Sync|Now|_sync|_now)?$") (#set! names "handle"))
