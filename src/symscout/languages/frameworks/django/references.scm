; A model's manager holds its rows. It is also whatever the model declares, for its own methods.
((attribute object: [(identifier) (attribute)] @type attribute: (_) @_manager) @expression.builtin
  (#any-of? @_manager "objects" "_default_manager" "_base_manager")
  (#match? @type "(^cls|(^|\\.)[A-Z]\\w*)$")
  (#set! also))
((call function: (attribute object: (_) @value attribute: (_) @_method)) @expression.same
  (#match? @_method "^(all|alias|annotate|defer|difference|distinct|exclude|extra|filter|intersection|a?iterator|none|only|order_by|prefetch_related|reverse|select_for_update|select_related|union|using|a?bulk_create)$")
  (#match? @value "\\.objects\\b|_manager\\b|(\\b|_)(qs|queryset)\\b"))
((call function: (attribute object: (_) @value attribute: (_) @_method)) @expression.same
  (#any-of? @_method "annotate" "order_by" "prefetch_related" "select_for_update" "select_related"))
; A manager's own method gives rows too, if its result is then used as a queryset is.
([
  (for_statement right: (call function: (attribute object: (attribute object: (_) @type attribute: (_) @_manager) attribute: (_) @_method)) @expression.builtin)
  (for_in_clause right: (call function: (attribute object: (attribute object: (_) @type attribute: (_) @_manager) attribute: (_) @_method)) @expression.builtin)
]
  (#eq? @_manager "objects") (#match? @type "^[A-Z]\\w*$")
  (#not-match? @_method "^(values|values_list|dates|datetimes|in_bulk|aggregate)$") (#set! also))
((attribute
  object: (call function: (attribute object: (attribute object: (_) @type attribute: (_) @_manager))) @expression.builtin
  attribute: (_) @_next)
  (#eq? @_manager "objects") (#match? @type "^[A-Z]\\w*$")
  (#match? @_next "^(a?(get|first|last|latest|earliest)|filter|exclude|order_by|select_related)$") (#set! also))
((call function: (attribute object: (_) @value attribute: (_) @_method)) @expression.element
  (#match? @_method "^a?(get|create|first|last|latest|earliest)$")
  (#match? @value "\\.objects\\b|_manager\\b|(\\b|_)(qs|queryset)\\b"))
((assignment
  left: [(pattern_list . (identifier) @name) (tuple_pattern . (identifier) @name)]
  right: [
    (call function: (attribute object: (_) @value attribute: (_) @_method))
    (await (call function: (attribute object: (_) @value attribute: (_) @_method)))
  ]) @binding.variable
  (#match? @_method "^a?(get|update)_or_create$")
  (#set! each))

((call function: (_) @_get arguments: (argument_list . [(identifier) (attribute)] @type)) @expression.cast
  (#match? @_get "\\ba?get_object_or_404$") (#match? @type "(^|\\.)[A-Z]\\w*$"))
((call function: (_) @_get arguments: (argument_list . (_) @value)) @expression.element
  (#match? @_get "\\ba?get_object_or_404$"))
((call function: (_) @_get arguments: (argument_list . [(identifier) (attribute)] @type)) @expression.builtin
  (#match? @_get "\\ba?get_list_or_404$") (#match? @type "(^|\\.)[A-Z]\\w*$"))

; A manager that is made from a queryset has its methods.
((call function: (attribute object: (_) @type attribute: (_) @_make)) @expression.cast
  (#eq? @_make "as_manager"))
((call
  function: (call function: (attribute attribute: (_) @_make) arguments: (argument_list . (_) @type))) @expression.cast
  (#eq? @_make "from_queryset"))

; A relation holds a row of the model that it names, as a class, as "Model" or as "app.Model".
((call
  function: (_) @_field
  arguments: [
    (argument_list . [(identifier) @type (attribute) @type (string (string_content) @type)])
    (argument_list (keyword_argument name: (_) @_to value: [(identifier) @type (string (string_content) @type)]))
  ]) @expression.cast
  (#match? @_field "(ForeignKey|OneToOneField)$") (#eq? @_to "to")
  (#match? @type "(^self|(^|\\.)[A-Z]\\w*[a-z]\\w*)$"))
((call
  function: (_) @_field
  arguments: (argument_list . [(identifier) @type (attribute) @type (string (string_content) @type)])) @expression.builtin
  (#match? @_field "ManyToManyField$") (#match? @type "(^self|(^|\\.)[A-Z]\\w*[a-z]\\w*)$"))
((call function: (_) @_field arguments: (argument_list . (string (string_content) @name @reference.type)))
  (#match? @_field "(ForeignKey|OneToOneField|ManyToManyField)$") (#match? @name "^(self|[A-Z]\\w*)$")
  (#set! only "class"))
([
  (call function: (_) @_key arguments: (argument_list . (string (string_content) @name @reference.type)))
  (keyword_argument name: (_) @_key value: (string (string_content) @name @reference.type))
  (assignment left: (_) @_key right: (string (string_content) @name @reference.type))
]
  (#match? @_key "(ForeignKey|OneToOneField|ManyToManyField|^to|^through|^sender|_MODEL)$")
  (#match? @name "^\\w+\\.[A-Z]\\w*$")
  (#set! extract "(?P<app>\\w+)\\.(?P<name>\\w+)") (#set! module "*.{app}.models") (#set! only "class"))
