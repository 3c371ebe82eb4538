(implements_interfaces (named_type) @base)
(named_type) @reference.type
(type_extension (_ (name) @reference.type))
(fragment_spread (fragment_name) @name) @reference.call
(directive (name) @name) @reference.call

; A selected field is a member of what is selected around it.
(operation_definition
  (operation_type) @receiver
  (selection_set (selection (field (name) @name @reference.read))))
(field (name) @receiver (selection_set (selection (field (name) @name @reference.read))))
(_ (type_condition (named_type) @receiver) (selection_set (selection (field (name) @name @reference.read))))
(operation_type) @module @expression.module

[(non_null_type (_) @value) (list_type (_) @value)] @expression.same
(field_definition (name) @name (type) @type) @binding.variable
