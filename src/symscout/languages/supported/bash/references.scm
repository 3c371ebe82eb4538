(command name: (command_name (word) @name)) @reference.call
(command name: (command_name) @_keyword . argument: (word) @name (#eq? @_keyword "time")) @reference.call

; Functions that are handed to the shell to call later.
(command name: (command_name) @_keyword . argument: (word) @name @reference.read (#eq? @_keyword "trap"))
(command
  name: (command_name) @_keyword
  argument: (word) @_option
  . argument: (word) @name @reference.read
  (#eq? @_keyword "complete")
  (#eq? @_option "-F"))

((variable_assignment name: (variable_name) @name @reference.write) (#match? @name "^_*[A-Z][A-Z0-9_]*$"))
((variable_name) @name @reference.read (#match? @name "^_*[A-Z][A-Z0-9_]*$"))
(declaration_command
  "local"
  [(variable_name) @name (variable_assignment name: (variable_name) @name)]
  (#match? @name "^_*[A-Z][A-Z0-9_]*$")) @binding.variable

(command
  name: (command_name) @_keyword
  . argument: (_) @module @import.all
  (#any-of? @_keyword "source" "." "\\."))
