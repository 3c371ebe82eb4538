(call
  function: (_) @_loader
  arguments: (argument_list . (string . (string_start) . (string_content) @name @reference.read . (string_end)))
  (#match? @_loader "(^|\\.)(patch(\\.dict)?|monkeypatch\\.(set|del)attr|import_(string|from_string|object)|load_object|locate|resolve_name|symbol_by_name|from_object|uvicorn\\.run)$")
  (#match? @name "^\\w+([.:]\\w+)+$")
  (#set! path "module") (#set! only))

; A setting's value. "app.log" and "main.db" are more often files, so they are left out.
([
  (assignment left: (identifier) @_setting right: (string (string_content) @name @reference.read))
  (assignment
    left: (identifier) @_setting
    right: [(list (string (string_content) @name @reference.read)) (tuple (string (string_content) @name @reference.read))])
  (augmented_assignment left: (identifier) @_setting right: (_ (string (string_content) @name @reference.read)))
  (pair key: (string (string_content) @_setting) value: (string (string_content) @name @reference.read))
  (pair
    key: (string (string_content) @_setting)
    value: [(list (string (string_content) @name @reference.read)) (tuple (string (string_content) @name @reference.read))])
]
  (#match? @_setting "^([A-Z][A-Z_]+|class|\\(\\)|context_processors|loaders|handler\\d+)$")
  (#match? @name "^\\w+((\\.\\w+){2,}|\\.[A-Z]\\w*|(\\.\\w+)*:[\\w.]+)$")
  (#set! path "module") (#set! only "class function method variable constant"))
