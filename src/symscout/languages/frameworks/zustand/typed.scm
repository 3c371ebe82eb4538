; The state's fields are those of the type that the store is given.
((call_expression function: (identifier) @_create type_arguments: (_ . (_) @mixin))
  (#any-of? @_create "create" "createStore" "createWithEqualityFn"))
