; Queueing a task, or making its signature, is how a task is called.
((call
  function: (attribute
    object: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]
    attribute: (_) @_queue)) @reference.call
  (#match? @_queue "^((delay|apply_async)(_on_commit)?|apply|si?|signature|subtask|starmap|chunks)$")
  (#set! only "function method") (#set! otherwise "read"))

; Unless it is given another, a task's name is its dotted path.
([
  (call
    function: [(identifier) @_key (attribute attribute: (_) @_key)]
    arguments: (argument_list
      . (string (string_content) @name @reference.call)))
  (pair key: (string (string_content) @_key) value: (string (string_content) @name @reference.call))
  (keyword_argument name: (_) @_key value: (string (string_content) @name @reference.call))
]
  (#any-of? @_key "send_task" "signature" "Signature" "task") (#match? @name "^\\w+(\\.\\w+)+$")
  (#set! path "module") (#set! only "function method class"))
